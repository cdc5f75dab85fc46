import { DICTIONARIES, type Language, language, useTranslations } from "../i18n";
import { Picker } from "../ui/Picker";
import { theme, THEMES } from "../ui/theme";

export function AppearanceSettings() {
  const t = useTranslations().settings.appearance;
  const languages = Object.keys(DICTIONARIES) as Language[];
  return (
    <div className="form">
      <Picker
        label={t.language}
        value={language.use()}
        onChange={language.set}
        options={languages.map((each) => [each, DICTIONARIES[each].name])}
      />
      <Picker
        label={t.theme}
        value={theme.use()}
        onChange={theme.set}
        options={THEMES.map((each) => [each, t.themes[each]])}
      />
    </div>
  );
}
