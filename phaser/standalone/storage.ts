// A sandboxed frame has no storage. Its `name` outlasts a reload, so the items are kept there, and
// the page around it is told of them, to name the next frame with.

type Items = Record<string, string>;

function savedAreas(): Record<string, Items> {
  try {
    return { ...JSON.parse(window.name) };
  } catch {
    return {};
  }
}

const areas = savedAreas();

function storageArea(area: string): Storage {
  const items: Items = (areas[area] = Object.assign(Object.create(null), areas[area]));
  const save = () => tellParent({ type: "game.storage", text: (window.name = JSON.stringify(areas)) });
  const methods = {
    get length() {
      return Object.keys(items).length;
    },
    key: (index: number) => Object.keys(items)[index] ?? null,
    getItem: (key: string) => items[key] ?? null,
    setItem(key: string, value: unknown) {
      items[key] = String(value);
      save();
    },
    removeItem(key: string) {
      delete items[key];
      save();
    },
    clear: () => Object.keys(items).forEach(methods.removeItem),
  };
  // Items are properties too: `localStorage.best = 12`.
  return new Proxy(items, {
    get: (_, key: string) => Reflect.get(methods, key) ?? items[key],
    set: (_, key: string, value) => (methods.setItem(key, value), true),
    deleteProperty: (_, key: string) => (methods.removeItem(key), true),
  }) as unknown as Storage;
}

for (const area of ["localStorage", "sessionStorage"] as const) {
  try {
    window[area].length;
  } catch {
    Object.defineProperty(window, area, { value: storageArea(area) });
  }
}

// Neither such a frame nor a file has cookies.
const COOKIE = "cookie:";
Object.defineProperty(document, "cookie", {
  get() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(COOKIE));
    return keys.map((key) => `${key.slice(COOKIE.length)}=${localStorage[key]}`).join("; ");
  },
  set(cookie: string) {
    const [name, ...value] = cookie.split(";")[0].split("=");
    localStorage[COOKIE + name.trim()] = value.join("=").trim();
  },
});
