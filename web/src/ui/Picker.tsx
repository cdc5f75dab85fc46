import { Label, Radio, RadioGroup } from "react-aria-components";

type Props<T> = { label: string; value: T; onChange: (value: T) => void; options: [T, string][] };

/** One of a few, all in view. */
export function Picker<T extends string>({ label, value, onChange, options }: Props<T>) {
  return (
    <RadioGroup
      className="field"
      orientation="horizontal"
      value={value}
      onChange={(picked) => onChange(picked as T)}
    >
      <Label>{label}</Label>
      <div className="pills">
        {options.map(([option, name]) => (
          <Radio key={option} value={option} className="pill">
            {name}
          </Radio>
        ))}
      </div>
    </RadioGroup>
  );
}
