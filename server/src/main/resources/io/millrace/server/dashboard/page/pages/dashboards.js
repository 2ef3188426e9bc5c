// The saved dashboards, or one of them.

import { empty, fill, h, notice } from "../dom.js";
import { counted } from "../format.js";
import { linkTo, saveDashboard, savedDashboards } from "../saved.js";
import { grid } from "../widgets/grid.js";

export function dashboards(main, name) {
  let cards;
  let isClosed = false;
  const problem = h("div");
  const show = async (change) => {
    try {
      await change?.();
      const all = await savedDashboards();
      if (isClosed) {
        return;
      }
      cards?.close();
      const widgets = structuredClone(all.get(name));
      const save = (kept) => show(() => saveDashboard(name, kept, all.get(name)));
      cards = widgets && grid(widgets, (index) => save(widgets.toSpliced(index, 1)));
      fill(main, fill(problem), cards ? [heading(name, () => save(widgets)), cards.element] : list(all, name));
    } catch (cause) {
      main.prepend(fill(problem, notice(cause)));
    }
  };
  show();
  return () => {
    isClosed = true;
    cards?.close();
  };
}

function heading(name, onclick) {
  return h(
    "div.heading",
    {},
    h("h1", {}, name),
    h("button", { onclick, title: "Keep the choices that were made in its widgets" }, "Save changes"),
  );
}

function list(all, missing) {
  const tiles = [...all].map(([name, widgets]) =>
    h("a.card.tile", { href: linkTo(name) }, h("h2", {}, name), counted(widgets.length, "widget")),
  );
  return [
    missing !== undefined && notice({ warning: `There is no dashboard "${missing}".` }),
    tiles.length ? h("div.tiles", {}, tiles) : empty("Press Save on any chart, table or plan to begin a dashboard."),
  ];
}
