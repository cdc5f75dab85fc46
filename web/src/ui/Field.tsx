import {
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
  TextField,
  type TextFieldProps,
} from "react-aria-components";

type Props = TextFieldProps & {
  label: string;
  help?: string;
  placeholder?: string;
  /** Makes it a text area. */
  rows?: number;
};

export function Field({ label, help, placeholder, rows, ...field }: Props) {
  return (
    <TextField className="field" autoComplete="off" spellCheck="false" {...field}>
      <Label>{label}</Label>
      {rows ? <TextArea rows={rows} /> : <Input placeholder={placeholder} />}
      <FieldError className="error" />
      {help && <Text slot="description">{help}</Text>}
    </TextField>
  );
}
