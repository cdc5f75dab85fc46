import { Fragment } from "react";
import type { Schema } from "../api/client";

/** Exactly what a tool is given, with `old` and `new` as a diff. */
export function Arguments({ call }: { call: Schema["Call"] }) {
  const all = parsed(call);
  if (!all) return <pre tabIndex={0}>{visible(call.arguments)}</pre>;
  const { old, new: fresh, ...rest } = all;
  const isEdit = typeof old === "string" && typeof fresh === "string";
  return (
    <>
      {Object.entries(isEdit ? rest : all).map(([name, value]) => (
        <Fragment key={name}>
          <small className="muted">{visible(name)}</small>
          <pre tabIndex={0}>
            {visible(typeof value === "string" ? value : JSON.stringify(value))}
          </pre>
        </Fragment>
      ))}
      {isEdit && (
        <pre tabIndex={0}>
          <del>{visible(old).replace(/^/gm, "- ")}</del>
          <ins>{visible(fresh).replace(/^/gm, "+ ")}</ins>
        </pre>
      )}
    </>
  );
}

/** The first text among the arguments: a path, a query or a command. */
export function gist(call: Schema["Call"]) {
  const first = Object.values(parsed(call) ?? {}).find((value) => typeof value === "string");
  return first?.slice(0, 120) ?? "";
}

function parsed(call: Schema["Call"]): Record<string, unknown> | null {
  try {
    const value = JSON.parse(call.arguments);
    return typeof value === "object" && !Array.isArray(value) ? value : null;
  } catch {
    return null; // A model's arguments need not be JSON.
  }
}

/** Control characters could hide or reorder part of a command, so they are spelled out. */
const visible = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0)!.toString(16)}}`);
