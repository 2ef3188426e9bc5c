// The strongest pairs of a CORRELATE, and the windows of one drawn over each other. Its spec has a `query`.

import { get, withParameters } from "../api.js";
import { Chart } from "../chart.js";
import { empty, fill, h, notice, repeat } from "../dom.js";
import { Feed } from "../feed.js";
import { counted } from "../format.js";
import { Card } from "./card.js";

const LISTED = 30;
const KEPT = 5000;

export class PairsCard extends Card {
  #query;
  #list = h("div.pair-list");
  #chart = new Chart(false);
  #content = h("div.pair-view", {}, this.#list, this.#chart.element);
  #names = [];
  #report = [];
  /** An instant of which some rows may not have reached the page. */
  #sampled;
  #count = 0;
  #relation;
  #pairs = [];
  /** The pair on show. Unless the user chose it, it gives way once it is no longer listed. */
  #shown;
  #isChosen = false;

  constructor(spec, remove) {
    super(spec.query, spec, remove);
    const feed = Feed.ofQuery(spec.query, this);
    this.#query = spec.query;
    this.onClose(() => feed.close());
    this.onClose(() => this.#chart.close());
    this.onClose(repeat(1000, () => this.#draw()));
  }

  open(result) {
    this.#names = result.columns.map((column) => column.name);
    [this.#report, this.#sampled, this.#count, this.#relation] = [[], undefined, 0, undefined];
    fill(this.body, empty("Waiting for a correlated pair…"));
  }

  /** A stream's pairs are those of its latest instant. */
  news(news) {
    const isCut = news.count - this.#count > news.rows.length;
    const latest = this.#report.concat(news.rows).filter((row, _, rows) => row[0] === rows.at(-1)[0]);
    this.#sampled = isCut ? news.rows[0]?.[0] : this.#sampled;
    this.#count = news.count;
    this.#report = latest.slice(-KEPT);
    this.#relation = news.present ? news : news.keepsPresent ? this.#relation : undefined;
    const rows = this.#relation?.present ?? this.#report.map((row) => row.slice(1));
    const isSample = this.#relation
      ? this.#relation.size > rows.length
      : latest.length >= KEPT || (latest.length > 0 && latest[0][0] === this.#sampled);
    const field = (row, name) => row[this.#names.indexOf(name)];
    this.#pairs = rows
      .map((row) => ({ ids: [field(row, "series1"), field(row, "series2")], r: Number(field(row, "correlation")) }))
      .sort((a, b) => Math.abs(b.r) - Math.abs(a.r))
      .slice(0, LISTED);
    const word = news.state === "running" ? "live" : news.state;
    const when = this.#relation || !rows.length ? "" : ` at ${this.#report[0][0]}`;
    const among = `${isSample ? "a sample of " : ""}${counted(rows.length, "pair")}`;
    fill(this.status, h(`span.state.${word}`, {}, word), `${among}${when} · standardised`);
    fill(this.problem, news.failure && notice(news.failure));
    const keeps = this.#isChosen || this.#pairs.some((pair) => this.#isShown(pair));
    this.#show(keeps ? this.#shown : this.#pairs[0]);
  }

  fail(problem) {
    fill(this.problem, notice(problem));
  }

  #isShown(pair) {
    return pair.ids.every((id, index) => id === this.#shown?.ids[index]);
  }

  #show(shown) {
    const isNew = shown && !this.#isShown(shown);
    this.#shown = shown;
    const buttons = this.#pairs.map((pair) => {
      // The list may be rebuilt between the press and the release.
      const onpointerdown = () => {
        this.#isChosen = true;
        this.#show(pair);
      };
      const properties = { onpointerdown, onclick: onpointerdown, ariaPressed: String(this.#isShown(pair)) };
      return h(
        "button",
        properties,
        h("span", {}, pair.ids.join(" · ")),
        h("b", {}, Number.isNaN(pair.r) ? "" : pair.r.toFixed(3)),
      );
    });
    fill(this.#list, buttons);
    if (shown && !this.#content.parentNode) {
      fill(this.body, this.#content);
    }
    if (isNew) {
      this.#draw();
    }
  }

  async #draw() {
    const pair = this.#shown;
    const path = pair && withParameters("ui/series", ["query", this.#query], ...pair.ids.map((id) => ["id", id]));
    const held = pair ? await get(path).catch(() => []) : [];
    const series = pair?.ids.map((id) => held.find((each) => each.id === id));
    if (!series?.every(Boolean) || !this.#isShown(pair)) {
      return;
    }
    const end = Math.max(...series.map((each) => each.end));
    const length = Math.max(...series.map((each) => each.values.length));
    const xs = Array.from({ length }, (_, index) => index + 1 - length);
    const isInverse = pair.r < 0;
    const lines = series.map((each, index) => {
      const scores = standardised(each.values.map(Number), isInverse && index === 1 ? -1 : 1);
      return xs.map((x) => scores[scores.length - 1 + x + end - each.end] ?? null);
    });
    this.#chart.draw(xs, [pair.ids[0], isInverse ? `${pair.ids[1]}, inverted` : pair.ids[1]], lines);
  }
}

function standardised(values, sign) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (deviation > 0 ? (sign * (value - mean)) / deviation : null));
}
