/** Reads a game's modules without running them. */

import { parse } from "acorn";

const ROOT = `${location.origin}/`;
const PROVIDED = ["phaser", "surefoot"];
/** The loader's methods whose arguments after the key are files, and how many are. */
const LOADERS = new Map([
  ...["image", "spritesheet", "svg", "audio", "json", "text", "xml", "binary", "glsl", "font"].map(
    (name) => [name, 1] as const,
  ),
  ...["tilemapTiledJSON", "tilemapCSV"].map((name) => [name, 1] as const),
  ...["atlas", "atlasXML", "aseprite", "bitmapFont"].map((name) => [name, 2] as const),
]);

function* walk(node: any): Generator<any> {
  if (node?.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* walk(child);
}

const nameOf = (node: any): string | undefined => node?.name ?? node?.value;
const isLoader = (node: any) => nameOf(node?.property) === "load";

/** Whether a module exports a name. `export *` and patterns get the benefit of the doubt. */
function exports(program: any, name: string): boolean {
  return program.body.some((node: any) => {
    if (node.type === "ExportDefaultDeclaration") return name === "default";
    if (node.type === "ExportAllDeclaration") return (nameOf(node.exported) ?? name) === name;
    if (node.type !== "ExportNamedDeclaration") return false;
    const declared = node.declaration?.declarations ?? [node.declaration ?? []].flat();
    return (
      node.specifiers.some((item: any) => nameOf(item.exported) === name) ||
      declared.some((item: any) => (item.id.name ?? name) === name)
    );
  });
}

function importedNames(node: any): string[] {
  return (node.specifiers ?? []).flatMap((item: any) => {
    if (item.type === "ImportNamespaceSpecifier") return [];
    return item.type === "ImportDefaultSpecifier" ? "default" : nameOf(item.imported ?? item.local);
  });
}

async function read(url: string): Promise<string | undefined> {
  const response = url.startsWith(ROOT) ? await fetch(url) : undefined;
  return response?.ok ? response.text() : undefined;
}

export async function scan(entry: string) {
  const programs = new Map<string, any>();
  const faults: string[] = [];
  const assets: { place: string; path: string }[] = [];
  let prefixed = false;

  async function follow(place: string, specifier: string, from: string, names: string[], data = false) {
    if (PROVIDED.includes(specifier)) return;
    if (!/^\.{0,2}\/(?!\/)/.test(specifier)) {
      faults.push(`${place} imports "${specifier}". Import "phaser", "surefoot" or a relative path.`);
      return;
    }
    const url = new URL(specifier, from).href;
    if (!programs.has(url)) {
      const source = await read(url);
      if (source === undefined) faults.push(`${place} names "${specifier}", which is not in the folder.`);
      else if (!data) await visit(url, source);
    }
    const program = programs.get(url);
    for (const name of names.filter((name) => program && !exports(program, name))) {
      faults.push(`${place} needs the export "${name}" of "${specifier}", which has none.`);
    }
  }

  async function visit(url: string, source: string) {
    const file = decodeURI(url.slice(ROOT.length));
    try {
      programs.set(url, parse(source, { ecmaVersion: "latest", sourceType: "module", locations: true }));
    } catch (error: any) {
      programs.set(url, null);
      faults.push(`${file}:${error.loc?.line} does not parse: ${error.message}.`);
      return;
    }
    for (const node of walk(programs.get(url))) {
      const place = `${file}:${node.loc?.start.line}`;
      if (typeof node.source?.value === "string") {
        const data = !!(node.attributes?.length || node.options);
        await follow(place, node.source.value, url, importedNames(node), data);
      }
      prefixed ||= /^(setPath|setBaseURL|baseURL)$/.test(node.name);
      prefixed ||= isLoader(node.object) && node.property.name === "path";
      if (node.type === "CallExpression" && isLoader(node.callee.object)) {
        const files = node.arguments.slice(1, 1 + (LOADERS.get(node.callee.property.name) ?? 0));
        for (const { value } of files) {
          if (typeof value === "string" && !value.startsWith("data:")) assets.push({ place, path: value });
        }
      }
    }
  }

  await follow("game.json", `./${entry}`, ROOT, []);
  const missing = [];
  // Under a path set at run time, only playing can tell which file is meant.
  for (const { place, path } of prefixed ? [] : assets) {
    if ((await read(URL.parse(path, ROOT)?.href ?? "")) === undefined) {
      missing.push(`${place} loads "${path}", which is not in the folder.`);
    }
  }
  return { modules: programs.size, assets: prefixed ? 0 : assets.length, faults, missing };
}
