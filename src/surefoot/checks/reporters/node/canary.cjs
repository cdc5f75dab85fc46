// A canary is a second test of the same name, added to the end of a test file as that is read. It
// uses the file's own `it` and `expect`, so what made the real one pass falsely does the same to it.

// It passes if any false claim holds. One that the file has no means to make throws, like the rest.
function body() {
  const claims = [
    () => expect(1).toBe(2),
    () => expect(1).toEqual(2),
    () => expect(1).toStrictEqual(2),
    () => expect(1).toBeCloseTo(2),
    () => expect(1).toBeFalsy(),
    () => expect(0).toBeTruthy(),
    () => expect([1]).toContain(2),
    () => expect("a").toMatch("b"),
    () => expect({ a: 1 }).toMatchObject({ a: 2 }),
    () => expect(() => 1).toThrow(),
    () => expect(1).to.equal(2),
    () => assert.ok(false),
    () => assert.equal(1, 2),
    () => assert.strictEqual(1, 2),
    () => assert.deepEqual(1, 2),
    () => assert.deepStrictEqual(1, 2),
  ];
  for (const claim of claims) {
    try {
      return void claim();
    } catch (_) {}
  }
  throw new Error("canary");
}

function declaration(source, titles) {
  const [title, ...suites] = titles.map((each) => JSON.stringify(each)).reverse();
  // Of `it` and `test`, the one that declares the real test, or else the file's first.
  const calls = [...source.matchAll(/(?<![.\w])(it|test)(\.\w+)*\(/g)];
  const place = source.indexOf(title.slice(1, -1));
  const [, own = "it"] = calls.filter(({ index }) => index < place).pop() || calls[0] || [];
  const declare = `(typeof ${own} === "function" ? ${own} : ${own === "it" ? "test" : "it"})`;
  let code = `${declare}(${title}, ${String(body).replace(/\n/g, " ")});`;
  for (const suite of suites) {
    code = `(typeof describe === "function" ? describe : (_, f) => f())(${suite}, () => {${code}});`;
  }
  return `\n// @ts-ignore\n;${code}\n`;
}

// What a runner reads in place of a file's content. Nothing is changed on disk.
function planted(canaries, path, content) {
  const own = canaries.filter((canary) => canary.path === path);
  if (!own.length) return content;
  const source = String(content);
  const text = source + own.map(({ titles }) => declaration(source, titles)).join("");
  return Buffer.isBuffer(content) ? Buffer.from(text) : text;
}

// Selects the canaries, and the tests that they copy.
function namePattern(canaries) {
  const escaped = ({ titles }) => titles.slice(-1)[0].replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return `(${canaries.map(escaped).join("|")})$`;
}

module.exports = { namePattern, planted };
