// The folders of src/, from the top. Each imports only those on the lines below its own.
const FEATURES = ["games", "tasks", "settings"];
const LAYERS = [
  ["main.tsx"],
  ["app"],
  ["features.ts"],
  FEATURES,
  ["chat"],
  ["cards", "inspector"],
  ["artifacts", "calls"],
  ["claims"],
  ["conversation"],
  ["log"],
  ["ui"],
  ["i18n"],
  ["api"],
  ["storage.ts"],
];

const within = (names) => `^src/(${names.join("|").replaceAll(".", "[.]")})(/|$)`;

export default {
  forbidden: [
    ...LAYERS.flatMap((layer, index) =>
      layer.map((name) => ({
        name: "layers",
        comment: "Import only from a lower layer. Move what both need into one.",
        from: { path: within([name]) },
        to: { path: "^src/", pathNot: within([name, ...LAYERS.slice(index + 1).flat()]) },
      })),
    ),
    {
      name: "features",
      comment: "Only src/features.ts imports a feature.",
      from: { pathNot: within(["features.ts", ...FEATURES]) },
      to: { path: within(FEATURES) },
    },
    { name: "no-cycles", from: {}, to: { circular: true } },
    // The rules above cannot see such an import.
    { name: "unresolved", from: {}, to: { couldNotResolve: true } },
    {
      name: "no-layer",
      comment: "Give its folder a place in LAYERS, in web/.dependency-cruiser.js.",
      from: {},
      // The count makes the rule match files rather than imports, so even an unused one fails.
      module: { path: "^src/", pathNot: within(LAYERS.flat()), numberOfDependentsLessThan: 100 },
    },
  ].map((rule) => ({ severity: "error", ...rule })),
  options: {
    tsPreCompilationDeps: true, // An import of a type counts too.
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
