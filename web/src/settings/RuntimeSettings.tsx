import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Switch } from "react-aria-components";
import { api, dataOf, queryClient } from "../api/client";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Field } from "../ui/Field";
import { validator, toText, wholeFrom } from "./numberFields";
import { SettingsForm } from "./SettingsForm";

/** Every value that the server has, so a new one shows here with no change to the page. */
export function RuntimeSettings() {
  const { runtime: t, unset } = useTranslations().settings;
  const { data: config, error } = useQuery({
    queryKey: ["config"],
    queryFn: () => dataOf(api.GET("/api/config")),
  });
  const [edits, setEdits] = useState<Record<string, string | boolean>>({});
  const save = useMutation({
    mutationFn() {
      const changes = Object.entries(edits).map(([key, value]) => [
        key,
        typeof value === "string" ? value.trim() || null : value,
      ]);
      return dataOf(api.PATCH("/api/config", { body: Object.fromEntries(changes) }));
    },
    onSuccess(values) {
      queryClient.setQueryData(["config"], values);
      setEdits({});
    },
  });
  if (!config) return <ErrorMessage error={error} />;

  const positive = validator((value) => value > 0, t.positive);
  const validators: Record<string, typeof positive> = {
    "runtime.materialIntakeChars": validator(wholeFrom(0), t.wholeFrom(0), true),
    "runtime.contextWindow": validator(wholeFrom(2048), t.wholeFrom(2048)),
    "runtime.maxTotalTokens": validator(wholeFrom(1), t.wholeFrom(1)),
    "runtime.maxCostUsd": positive,
    "runtime.maxSeconds": positive,
    "runtime.maxConcurrentCalls": validator(wholeFrom(1), t.wholeFrom(1)),
    "runtime.runsPerWorker": validator(wholeFrom(1), t.wholeFrom(1), true),
  };
  return (
    <SettingsForm saving={save} onSave={save.mutate}>
      {Object.entries(config).map(([key, saved]) => {
        const [label, help] = t.keys[key] ?? [key, undefined];
        const value = edits[key] ?? (typeof saved === "boolean" ? saved : toText(saved));
        const edit = (to: string | boolean) => setEdits({ ...edits, [key]: to });
        return typeof value === "boolean" ? (
          <Switch key={key} className="switch" isSelected={value} onChange={edit}>
            <span>
              <b>{label}</b>
              <small className="muted">{help}</small>
            </span>
            <i />
          </Switch>
        ) : (
          <Field
            key={key}
            className="field inline"
            label={label}
            help={help}
            placeholder={unset}
            value={value}
            onChange={edit}
            validate={validators[key]}
          />
        );
      })}
    </SettingsForm>
  );
}
