// Not every version of Vitest exports its main class, so the module that holds it hands it over.
export async function load(url, context, nextLoad) {
  const loaded = await nextLoad(url, context);
  if (!url.includes("/vitest/dist/") || !/^(class Vitest|var Vitest = class) \{/m.test(loaded.source)) {
    return loaded;
  }
  return { ...loaded, source: `${loaded.source}\nglobalThis[Symbol.for("surefoot")](Vitest);` };
}
