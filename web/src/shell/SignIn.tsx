import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button, Form } from "react-aria-components";
import { Refusal } from "../api/client";
import { token } from "../api/token";
import { useWords } from "../i18n";
import { Failure } from "../ui/Failure";
import { Field } from "../ui/Field";
import mark from "./mark.svg";

export function SignIn() {
  const t = useWords();
  const [text, setText] = useState("");
  const signIn = useMutation({
    async mutationFn(given: string) {
      const headers = { Authorization: `Bearer ${given}` };
      const { ok, status } = await fetch("/api/config", { headers });
      if (!ok) throw new Refusal(status, t.shell.wrongToken);
      token.set(given);
    },
  });
  return (
    <main className="sign-in">
      <img src={mark} alt="" width={44} height={44} />
      <h1>{t.shell.signInTitle}</h1>
      <p className="muted">{t.shell.signInHelp}</p>
      <Form
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(text.trim());
        }}
      >
        <Field label={t.shell.token} type="password" value={text} onChange={setText} autoFocus />
        <Failure error={signIn.error} />
        <Button type="submit" className="button primary">
          {t.shell.signIn}
        </Button>
      </Form>
    </main>
  );
}
