import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "react-aria-components";
import { api, dataOf, queryClient, type Schema } from "../api/client";
import { useTranslations } from "../i18n";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Field } from "../ui/Field";
import { Picker } from "../ui/Picker";
import { validator, toNumber, toText, wholeFrom } from "./numberFields";
import { SettingsForm } from "./SettingsForm";

export function AgentSettings() {
  const t = useTranslations().settings.agents;
  const { data: agents, error } = useQuery({
    queryKey: ["agents"],
    queryFn: () => dataOf(api.GET("/api/agents")),
  });
  const [name, setName] = useState("main");
  const agent = agents?.find((each) => each.name === name);
  if (!agents) return <ErrorMessage error={error} />;
  return (
    <div className="form">
      <Picker
        label={t.agent}
        value={name}
        onChange={setName}
        options={agents.map((each) => [each.name, each.name])}
      />
      {agent && <AgentForm key={name} agent={agent} />}
    </div>
  );
}

function AgentForm({ agent }: { agent: Schema["AgentView"] }) {
  const { agents: t, runtime } = useTranslations().settings;
  const [edits, setEdits] = useState<{
    prompt?: string;
    temperature?: string;
    max_tokens?: string;
  }>({});
  const save = useMutation({
    mutationFn: (body: Record<string, unknown>) =>
      api.PATCH("/api/agents/{name}", { params: { path: { name: agent.name } }, body }),
    async onSuccess() {
      await queryClient.invalidateQueries({ queryKey: ["agents"] });
      setEdits({});
    },
  });
  const field = (name: keyof typeof edits, saved: string) => ({
    value: edits[name] ?? saved,
    onChange: (text: string) => setEdits({ ...edits, [name]: text }),
  });
  // Only what was edited, so that a built-in prompt is not copied into a file and frozen there.
  const changes = Object.entries(edits).map(([name, text]) => [
    name,
    name === "prompt" ? text : toNumber(text),
  ]);
  const restore = agent.edited && (
    <Button className="button quiet" onPress={() => save.mutate({ prompt: null })}>
      {t.restore}
    </Button>
  );
  return (
    <SettingsForm
      saving={save}
      onSave={() => save.mutate(Object.fromEntries(changes))}
      actions={restore}
    >
      <Field
        label={t.prompt}
        help={agent.tools.join(" · ")}
        rows={9}
        {...field("prompt", agent.prompt)}
      />
      <div className="pair">
        <Field
          label={t.temperature}
          placeholder={t.default}
          inputMode="decimal"
          validate={validator((value) => value >= 0 && value <= 2, t.temperatureRange)}
          {...field("temperature", toText(agent.temperature))}
        />
        <Field
          label={t.maxTokens}
          placeholder={t.default}
          inputMode="numeric"
          validate={validator(wholeFrom(1), runtime.wholeFrom(1))}
          {...field("max_tokens", toText(agent.max_tokens))}
        />
      </div>
    </SettingsForm>
  );
}
