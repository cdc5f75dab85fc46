import { useSyncExternalStore } from "react";

/** A value that this browser keeps, and that all of its tabs share. */
export function storedValue<T extends string>(name: string, fallback: T) {
  const key = `surefoot.${name}`;
  const get = () => (localStorage.getItem(key) as T | null) ?? fallback;
  const set = (value: T) => {
    localStorage.setItem(key, value);
    dispatchEvent(new Event("storage")); // The browser tells only the other tabs.
  };
  return { get, set, use: () => useSyncExternalStore(subscribe, get) };
}

function subscribe(changed: () => void) {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}
