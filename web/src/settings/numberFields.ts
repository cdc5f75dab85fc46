/** Number fields hold text, in which empty means "not set". */

export const toText = (value: number | null) => String(value ?? "");

export const toNumber = (text: string) => (text.trim() ? Number(text) : null);

/** A field's `validate`: the message, unless the number is finite and passes the test. */
export const validator =
  (passes: (value: number) => boolean, message: string, required = false) =>
  (text: string) => {
    const value = toNumber(text);
    return (value === null ? !required : Number.isFinite(value) && passes(value)) ? null : message;
  };

export const wholeFrom = (least: number) => (value: number) =>
  Number.isInteger(value) && value >= least;
