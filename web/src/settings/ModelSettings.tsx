import { useMutation } from "@tanstack/react-query";
import { Check, Lock } from "lucide-react";
import { useState } from "react";
import { Button } from "react-aria-components";
import { api, dataOf, queryClient, type Schema } from "../api/client";
import { useModel } from "../api/model";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Field } from "../ui/Field";
import { SettingsForm } from "./SettingsForm";

export function ModelSettings() {
  const { data, error } = useModel();
  return data ? <ModelForm saved={data} /> : <ErrorMessage error={error} />;
}

function ModelForm({ saved }: { saved: Schema["ModelView"] }) {
  const t = useTranslations().settings.model;
  const [edits, setEdits] = useState<Schema["ModelForm"]>({});
  const { model, light_model, fallback_model, base_url, from_environment: locked } = saved;
  const kept = { model, light_model, fallback_model, base_url };
  const form = { ...kept, ...edits, api_key: edits.api_key || null };

  const test = useMutation({
    mutationFn: () => dataOf(api.POST("/api/model/test", { body: form })),
  });
  const save = useMutation({
    mutationFn: (body: Schema["ModelForm"]) => dataOf(api.PUT("/api/model", { body })),
    onSuccess(view) {
      queryClient.setQueryData(["model"], view);
      setEdits({});
    },
  });
  const field = (name: keyof typeof form) => ({
    value: form[name] ?? "",
    isDisabled: locked,
    onChange(text: string) {
      setEdits({ ...edits, [name]: text });
      test.reset();
    },
  });

  const moved = endpoint(form) !== endpoint(saved);
  const keyHelp = !saved.has_key ? t.keyHelp : moved ? t.keyDropped : t.keySaved;
  // A local model has no connection, and testing it would start its download.
  const hosted = form.model && !form.model.startsWith("local/");
  const problem = test.data ? test.data.problem : saved.problem;
  const actions = (
    <>
      <Button
        className="button"
        isDisabled={!hosted}
        isPending={test.isPending}
        onPress={() => test.mutate()}
      >
        {test.isPending ? t.testing : t.test}
      </Button>
      {saved.has_key && !locked && (
        <Button className="button quiet" onPress={() => save.mutate({ ...form, api_key: "" })}>
          {t.removeKey}
        </Button>
      )}
    </>
  );
  return (
    <SettingsForm
      saving={save}
      onSave={locked ? undefined : () => save.mutate(form)}
      actions={actions}
    >
      {locked ? (
        <div className="notice">
          <Lock />
          <p>{t.fromEnvironment}</p>
        </div>
      ) : (
        <p className="muted">{t.lead}</p>
      )}
      <Field label={t.model} help={t.modelHelp} placeholder={t.embedded} {...field("model")} />
      <Field label={t.light} help={t.lightHelp} placeholder={t.same} {...field("light_model")} />
      <Field
        label={t.fallback}
        help={t.fallbackHelp}
        placeholder={t.none}
        {...field("fallback_model")}
      />
      <Field
        label={t.baseUrl}
        help={t.baseUrlHelp}
        placeholder={t.providers}
        {...field("base_url")}
      />
      <Field
        label={t.key}
        help={locked ? undefined : keyHelp}
        type="password"
        autoComplete="new-password"
        placeholder={saved.has_key && !moved ? "••••••••" : ""}
        {...field("api_key")}
      />
      <ErrorMessage error={test.error} />
      {problem && (
        <p role="alert" className="error">
          {problem}
        </p>
      )}
      {test.data && !problem && (
        <p role="status" className="success">
          <Check />
          {t.works(test.data.seconds.toFixed(1))}
        </p>
      )}
    </SettingsForm>
  );
}

const endpoint = ({ model, base_url }: Schema["ModelForm"]) =>
  `${model?.trim().split("/")[0] ?? ""} ${base_url?.trim() ?? ""}`;
