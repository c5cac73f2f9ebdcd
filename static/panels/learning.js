import { edit, tryEdit } from "../connection/socket.js";
import { ChoiceField } from "../controls/fields.js";
import { html } from "../controls/html.js";
import { SettingsForm } from "../controls/settings-form.js";
import { COMMANDS } from "../model/commands.js";
import { catalogue, named } from "../model/start.js";
import { project } from "../model/state.js";

export function LearningPanel() {
  if (!project.value) return null;
  const { rule, training } = project.value;
  const declared = named(catalogue.rules, rule.name);
  const parts = [
    {
      declared: declared?.settings ?? [],
      values: rule.settings,
      cautions: rule.cautions,
      change: (/** @type {object} */ settings) => tryEdit({ do: "set_rule", settings }),
    },
    {
      declared: catalogue.training,
      values: training,
      change: (/** @type {object} */ settings) => tryEdit({ do: "set_training", settings }),
    },
  ];
  return html`
    <section aria-labelledby="learning-title">
      <h2 id="learning-title">Learning</h2>
      <${ChoiceField} label="Model" value=${undefined} blank="Start from…" options=${catalogue.models} commit=${(/** @type {string} */ model) => COMMANDS[`model-${model}`].run()} />
      <${ChoiceField} label="Rule" value=${rule.name} help=${declared?.summary} options=${catalogue.rules}
        commit=${(/** @type {string} */ name) => edit({ do: "set_rule", name })} />
      <${SettingsForm} key=${rule.name} parts=${parts} />
    </section>
  `;
}
