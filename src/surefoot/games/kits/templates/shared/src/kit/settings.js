// The filled form in kit.json, and words in its language.

export const settings = await (await fetch("kit.json")).json();

/** What `speed` multiplies by: 0.67 at 1, 1 at 3, 1.49 at 5. */
export const pace = 1.22 ** (settings.speed - 3);

export const say = (english, chinese) => (settings.language === "zh" ? chinese : english);

/** "stars", "cherries", "fish". A name that is not English stays as it is. */
export function plural(name) {
  if (!/[a-z]$/i.test(name) || /(fish|sheep|[^su]s)$/i.test(name)) return name;
  if (/(s|x|ch|sh)$/i.test(name)) return `${name}es`;
  return `${name.replace(/([^aeiou])y$/i, "$1ie").replace(/([al])f$/i, "$1ve")}s`;
}

/** "3 stars", or "3 个星星". */
export const counted = (n, name) => say(`${n} ${n === 1 ? name : plural(name)}`, `${n} 个${name}`);
