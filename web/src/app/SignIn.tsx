import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button, Form } from "react-aria-components";
import { ApiError } from "../api/client";
import { token } from "../api/token";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Field } from "../ui/Field";
import logo from "./logo.svg";

export function SignIn() {
  const t = useTranslations();
  const [text, setText] = useState("");
  const signIn = useMutation({
    async mutationFn(given: string) {
      const headers = { Authorization: `Bearer ${given}` };
      const { ok, status } = await fetch("/api/config", { headers });
      if (!ok) throw new ApiError(status, t.app.wrongToken);
      token.set(given);
    },
  });
  return (
    <main className="sign-in">
      <img src={logo} alt="" width={44} height={44} />
      <h1>{t.app.signInTitle}</h1>
      <p className="muted">{t.app.signInHelp}</p>
      <Form
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(text.trim());
        }}
      >
        <Field label={t.app.token} type="password" value={text} onChange={setText} autoFocus />
        <ErrorMessage error={signIn.error} />
        <Button type="submit" className="button primary">
          {t.app.signIn}
        </Button>
      </Form>
    </main>
  );
}
