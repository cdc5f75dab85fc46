// Elements, style sheets, fonts and workers load without `fetch`, so they are given data URLs.

const URL_ATTRIBUTES: [{ prototype: Element } & Function, string][] = [
  [HTMLImageElement, "src"],
  [HTMLMediaElement, "src"],
  [HTMLSourceElement, "src"],
  [HTMLScriptElement, "src"],
  [HTMLVideoElement, "poster"],
  [HTMLLinkElement, "href"],
];

function inlined(address: string | URL, from = ROOT): string {
  const path = URL.canParse(address, from) && pathOf(address, from);
  if (!path || !hasOrReports(path)) return String(address);
  if (!path.endsWith(".css")) return FILES[path];
  return `data:text/css;charset=utf-8,${encodeURIComponent(inlinedCss(textAt(path), ROOT + path))}`;
}

function inlinedCss(css: string, from = ROOT): string {
  return css.replace(/url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))\s*\)/g, (whole, ...groups) => {
    const address: string = groups[0] ?? groups[1] ?? groups[2];
    return /^(#|data:|blob:|$)/.test(address) ? whole : `url("${inlined(address, from)}")`;
  });
}

function inlinedAttribute(element: Element, name: string, value: string): string {
  if (name === "style") return inlinedCss(String(value));
  const loads = URL_ATTRIBUTES.some(([kind, each]) => each === name && element instanceof kind);
  return loads ? inlined(value) : value;
}

for (const [{ prototype }, name] of URL_ATTRIBUTES) {
  const { set } = Object.getOwnPropertyDescriptor(prototype, name)!;
  Object.defineProperty(prototype, name, {
    set(address) {
      set!.call(this, inlined(address));
    },
  });
}

const { setAttribute } = Element.prototype;
Element.prototype.setAttribute = function (name, value) {
  setAttribute.call(this, name, inlinedAttribute(this, name, value));
};

function changeArguments(owner: any, name: string, change: (...values: any[]) => unknown[]): void {
  owner[name] = new Proxy(owner[name], {
    apply: (call, self, values) => Reflect.apply(call, self, change(...values)),
    construct: (kind, values, made) => Reflect.construct(kind, change(...values), made),
  });
}

changeArguments(window, "Audio", (address) => (address ? [inlined(address)] : []));
changeArguments(window, "Worker", (address, options) => [inlined(address), options]);
changeArguments(window, "FontFace", (family, source, descriptors) => {
  return [family, typeof source === "string" ? inlinedCss(source) : source, descriptors];
});
changeArguments(CSSStyleSheet.prototype, "insertRule", (rule, index) => [inlinedCss(rule), index]);

/** For what passes none of the above: markup, and properties of `style`. */
function inlineElement(element: Element): void {
  for (const { name, value } of [...element.attributes]) {
    const wanted = inlinedAttribute(element, name, value);
    if (wanted === value) continue;
    setAttribute.call(element, name, wanted);
    if (element instanceof HTMLSourceElement) element.closest<HTMLMediaElement>("audio, video")?.load();
  }
  if (element instanceof HTMLStyleElement) {
    const css = inlinedCss(element.textContent);
    if (css !== element.textContent) element.textContent = css;
  }
}

new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target instanceof Element) inlineElement(target);
    for (const node of addedNodes) {
      if (node instanceof Element) [node, ...node.querySelectorAll("*")].forEach(inlineElement);
    }
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["style"] });
