import { Fragment } from "react";
import type { Schema } from "../api/client";
import { parseArguments } from "./parse";

/** Exactly what a tool is given, with `old` and `new` as a diff. */
export function Arguments({ call }: { call: Schema["Call"] }) {
  const all = parseArguments(call);
  if (!all) return <pre tabIndex={0}>{escapeControls(call.arguments)}</pre>;
  const { old, new: fresh, ...rest } = all;
  const isEdit = typeof old === "string" && typeof fresh === "string";
  return (
    <>
      {Object.entries(isEdit ? rest : all).map(([name, value]) => (
        <Fragment key={name}>
          <small className="muted">{escapeControls(name)}</small>
          <pre tabIndex={0}>
            {escapeControls(typeof value === "string" ? value : JSON.stringify(value))}
          </pre>
        </Fragment>
      ))}
      {isEdit && (
        <pre tabIndex={0}>
          <del>{escapeControls(old).replace(/^/gm, "- ")}</del>
          <ins>{escapeControls(fresh).replace(/^/gm, "+ ")}</ins>
        </pre>
      )}
    </>
  );
}

/** Control characters could hide or reorder part of a command, so they are spelled out. */
const escapeControls = (text: string) =>
  text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (c) => `\\u{${c.codePointAt(0)!.toString(16)}}`);
