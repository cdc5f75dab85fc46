import { storedValue } from "../storage";

export const token = storedValue<string>("token", "");

export const authorization = () => `Bearer ${token.get()}`;

// The printed link hands it over. It must not stay in the address bar, to be copied with a link.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  token.set(given);
  history.replaceState(null, "", location.pathname + location.hash);
}
