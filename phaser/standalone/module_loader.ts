// The frame may run inline scripts and nothing else, and those cannot import one another.
// So each module is rewritten as a function, whose imports and exports are getters.

declare const acorn: { parse(source: string, options: object): any };

type Exports = Record<string, any>;

const HOST = "surefoot/host.js";
const PROVIDED: Exports = { phaser: "/surefoot/phaser.js", surefoot: "/surefoot/project.js" };
const modules = new Map<string, { exports: Exports; done: Promise<void> }>();

function* nodes(node: any): Generator<any> {
  if (node.type) yield node;
  for (const child of Object.values(node)) if (child && typeof child === "object") yield* nodes(child);
}

function namesIn(node: any): string[] {
  if (!node) return [];
  if (node.type === "Identifier") return [node.name];
  const inner = node.declarations ?? node.properties ?? node.elements;
  return (inner ?? [node.id ?? node.value ?? node.left ?? node.argument]).flatMap(namesIn);
}

const nameOf = (node: any): string => node.name ?? node.value;

function forward(to: Exports, name: string, get: () => unknown): void {
  Object.defineProperty(to, name, { get, enumerable: true, configurable: true });
}

/** The module's code without its `import` and `export`, and the local name of each export. */
function rewritten(source: string, program: any): [string, Record<string, string>] {
  const edits: [start: number, end: number, text: string][] = [];
  const locals: Record<string, string> = {};
  for (const node of program.body.filter((node: any) => /^(Import|Export)/.test(node.type))) {
    const { declaration, start, end } = node;
    if (!declaration) {
      // Its line breaks stay, so that an error names the right line.
      edits.push([start, end, `;${source.slice(start, end).replace(/[^\n]/g, "")}`]);
      for (const item of node.source ? [] : node.specifiers) locals[nameOf(item.exported)] = item.local.name;
    } else if (node.type === "ExportNamedDeclaration") {
      edits.push([start, declaration.start, ";"]);
      for (const name of namesIn(declaration)) locals[name] = name;
    } else {
      const name = declaration.type.endsWith("Declaration") && declaration.id?.name;
      const keywords = /^export\s+default/.exec(source.slice(start))![0].length;
      edits.push([start, start + keywords, name ? ";" : ";const __default ="], [end, end, ";"]);
      locals.default = name || "__default";
    }
  }
  for (const { type, start, meta } of /\bimport\s*[(.]/.test(source) ? nodes(program) : []) {
    if (type === "ImportExpression") edits.push([start, start + 6, "__import"]);
    if (type === "MetaProperty" && meta.name === "import") edits.push([start, start + 6, "__import"]);
  }
  // From the end, so that the positions still to come stay true.
  edits.sort((a, b) => b[0] - a[0] || b[1] - a[1]);
  const code = edits.reduce((code, [start, end, text]) => code.slice(0, start) + text + code.slice(end), source);
  return [code, locals];
}

function parse(source: string, path: string): any {
  try {
    return acorn.parse(source, { ecmaVersion: "latest", sourceType: "module" });
  } catch (error: any) {
    throw new FileError(`${path}:${error.loc?.line}: ${String(error).replace(/ \(\d+:\d+\)$/, "")}`);
  }
}

async function run(url: URL, exports: Exports, importers: string[]): Promise<void> {
  const path = pathOf(url)!;
  if (path.endsWith(".json")) return void (exports.default = jsonAt(path));

  const source = textAt(path).replace(/^#!/, "//");
  const program = parse(source, path);
  const imports: Exports = Object.create(null);
  for (const node of program.body.filter((node: any) => node.source)) {
    const from = await load(node.source.value, url.href, [...importers, url.href]);
    for (const { type, local, imported, exported } of node.specifiers ?? []) {
      if (exported) forward(exports, nameOf(exported), () => from[nameOf(local)]);
      else if (type === "ImportNamespaceSpecifier") imports[local.name] = from;
      else {
        const name = imported ? nameOf(imported) : "default";
        forward(imports, local.name, () => {
          if (name in from) return from[name];
          throw new FileError(`${path} imports "${name}" from "${node.source.value}", which has no such export.`);
        });
      }
    }
    if (node.exported) exports[nameOf(node.exported)] = from;
    else if (node.type === "ExportAllDeclaration") {
      for (const name in from) if (name !== "default") forward(exports, name, () => from[name]);
    }
  }

  const [code, locals] = rewritten(source, program);
  const getters = Object.entries(locals).map(([name, local]) => `__export(${JSON.stringify(name)}, () => ${local});`);
  const script: HTMLScriptElement & { body?: Function } = document.createElement("script");
  // `with` keeps imports live, but slows every global, which Phaser itself is spared.
  const scope = Object.keys(imports).length ? "with (document.currentScript.imports)" : "";
  const head = `${scope} document.currentScript.body = async function (__export, __import) { "use strict";`;
  script.text = `${head}${getters.join("")}${code}\n}\n//# sourceURL=${url.href}`;
  document.head.append(Object.assign(script, { imports }));
  const dynamic = (specifier: string) => load(specifier, url.href, [url.href]);
  await script.body!.call(undefined, forward.bind(null, exports), Object.assign(dynamic, { meta: { url: url.href } }));
}

async function load(specifier: string, from: string, importers: string[]): Promise<Exports> {
  const url = new URL(PROVIDED[specifier] ?? specifier, from);
  if (!Object.hasOwn(FILES, pathOf(url) ?? "")) {
    // The host imports only the entry.
    const importer = pathOf(from) === HOST ? "game.json" : pathOf(from);
    throw new FileError(`${importer} names ${pathOf(url) ?? specifier}, which is not in the game.`);
  }
  if (!modules.has(url.href)) {
    const exports: Exports = {};
    modules.set(url.href, { exports, done: Promise.resolve().then(() => run(url, exports, importers)) });
  }
  const { exports, done } = modules.get(url.href)!;
  // In a cycle, waiting would never end.
  if (!importers.includes(url.href)) await done;
  return exports;
}

async function start(): Promise<void> {
  if (typeof jsonAt("game.json")?.entry !== "string") {
    throw new FileError(`game.json has no "entry". Name the module that exports the scenes.`);
  }
  await load(HOST, ROOT, []);
}

start();
