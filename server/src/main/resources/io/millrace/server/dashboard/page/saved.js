// The dashboards that the server keeps.

import { get, post } from "./api.js";
import { fill, h, labelled, notice } from "./dom.js";

let lastName = "";

/** Each one's widgets, by its name. */
export async function savedDashboards() {
  return new Map(Object.entries(await get("ui/dashboards")));
}

/** The server refuses it unless the dashboard still is as it `was`. */
export function saveDashboard(name, widgets, was) {
  return post("ui/dashboards", { name, widgets, was });
}

export function linkTo(name) {
  return `#/dashboards/${encodeURIComponent(name)}`;
}

export async function askWhereToSave(spec) {
  const names = [...(await savedDashboards().catch(() => new Map())).keys()];
  const input = h("input", {
    required: true,
    maxLength: 100,
    value: lastName || (names[0] ?? ""),
    placeholder: "a new or an existing name",
  });
  const outcome = h("div");
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      lastName = input.value.trim();
      const was = (await savedDashboards()).get(lastName);
      await saveDashboard(lastName, [...(was ?? []), spec], was);
      const link = h("a", { href: linkTo(lastName), onclick: () => dialog.close() }, lastName);
      fill(form, h("p", {}, "Saved to ", link, "."), h("div.actions", {}, close));
    } catch (problem) {
      fill(outcome, notice(problem));
    }
  };
  const form = h(
    "form",
    { onsubmit },
    labelled("Save to the dashboard", input),
    h(
      "datalist",
      { id: "dashboards" },
      names.map((value) => h("option", { value })),
    ),
    outcome,
    h("div.actions", {}, close, h("button.primary", {}, "Save")),
  );
  const dialog = h("dialog", { onclose: () => dialog.remove() }, form);
  input.setAttribute("list", "dashboards");
  document.body.append(dialog);
  dialog.showModal();
}
