// A result as a chart or a table. Its spec has a `query` or some `sql`, and perhaps a `view`, a `measure` and an `order`.

import { Chart, MAX_LINES } from "../chart.js";
import { choice, empty, fill, h, notice } from "../dom.js";
import { Feed } from "../feed.js";
import { counted, isNumeric } from "../format.js";
import { History } from "../history.js";
import { Table } from "../table.js";
import { Card } from "./card.js";

const LIVE_ROWS = 100;

export class RowsCard extends Card {
  #spec;
  #feed;
  #result;
  #history;
  #chart;
  #table;
  #rows = [];
  #received = 0;
  #news;
  #csv = h(
    "button.quiet",
    { onclick: () => this.#download(), title: "Download the rows that the server keeps" },
    "CSV",
  );

  constructor(spec, remove, started) {
    super(spec.query ?? spec.sql.replace(/\s+/g, " "), spec, remove);
    this.#spec = spec;
    this.#feed = spec.query ? Feed.ofQuery(spec.query, this) : Feed.ofSql(spec.sql, started, this);
    this.onClose(() => this.stop());
    this.onClose(() => this.#chart?.close());
  }

  /** Leaves on show what has come so far. */
  stop() {
    this.#feed.close();
    this.#csv.disabled = true;
    if (this.#news?.state === "running") {
      this.#news.state = "stopped";
      this.#describe();
    }
  }

  open(result) {
    const time =
      result.time && !result.changes
        ? [{ name: "_time", type: result.time === "physical" ? "TIMESTAMP" : "BIGINT" }]
        : [];
    const measures = result.time ? result.columns.filter(isNumeric) : [];
    const largestFirst = result.changes && measures.length ? [result.columns.indexOf(measures.at(-1)), -1] : undefined;
    this.#result = { ...result, measures };
    this.#history = new History(result);
    this.#table = new Table([...time, ...result.columns], this.#spec.order ?? largestFirst);
    this.#table.element.onclick = () => Object.assign(this.#spec, { order: this.#table.order });
    this.#chart?.close();
    this.#chart = new Chart(result.time === "physical");
    [this.#rows, this.#received, this.#news] = [[], 0, undefined];
    fill(this.problem);
    this.#arrange();
  }

  news(news) {
    this.#news = news;
    this.#received += news.rows.length;
    if (!this.#result.time) {
      this.#rows = this.#rows.concat(news.rows);
    } else if (news.keepsPresent) {
      this.#rows = news.present ?? this.#rows;
      this.size = news.size ?? this.size;
    } else {
      const latest = news.rows.slice(-LIVE_ROWS).map((row) => (this.#result.changes ? row.slice(1) : row));
      this.#rows = latestFirst(latest, this.#result.changes).concat(this.#rows).slice(0, LIVE_ROWS);
    }
    if (this.#result.measures.length) {
      this.#history.add(news.rows);
    }
    fill(this.problem, news.failure && notice(news.failure));
    this.#draw();
  }

  fail(problem) {
    fill(this.problem, notice(problem));
  }

  /** A chart suits a stream whose rows have few keys. */
  #view() {
    const isChart =
      this.#result.measures.length &&
      (this.#spec.view ?? (this.#result.changes || this.#history.hasMoreLines ? "table" : "chart")) === "chart";
    return isChart ? "chart" : "table";
  }

  #measure() {
    return this.#result.measures.find((column) => column.name === this.#spec.measure) ?? this.#result.measures[0];
  }

  #arrange() {
    const change = (field) => (value) => {
      this.#spec[field] = value;
      this.#arrange();
    };
    const names = this.#result.measures.map((column) => column.name);
    this.shown = this.#view();
    fill(
      this.tools,
      this.shown === "chart" && names.length > 1 && choice("Column", names, this.#measure().name, change("measure")),
      names.length > 0 &&
        choice(
          "View",
          [
            ["chart", "Chart"],
            ["table", "Table"],
          ],
          this.shown,
          change("view"),
        ),
      this.#csv,
    );
    this.#draw();
  }

  #draw() {
    if (this.shown !== this.#view()) {
      this.#arrange();
      return;
    }
    const isWaiting = !this.#received && (this.#news?.state ?? "running") === "running";
    const content = isWaiting
      ? empty("Waiting for rows…")
      : this.shown === "chart" && this.#received
        ? this.#chart.element
        : this.#table.element;
    if (content.parentNode !== this.body) {
      fill(this.body, content);
    }
    if (content === this.#chart.element) {
      this.#chart.draw(...this.#history.lines(this.#measure()));
    } else {
      this.#table.show(this.#rows, this.#result.time ? LIVE_ROWS : this.#rows.length);
    }
    this.#describe();
  }

  #describe() {
    const { state = "running", count = 0, keepsPresent } = this.#news ?? {};
    const isChart = this.shown === "chart";
    const whyNewest = this.#result.lacksEarlierRows ? "its query does not keep it" : "too large to keep";
    const parts = [
      state === "cancelled"
        ? `the first ${counted(count, "row")}`
        : keepsPresent
          ? `${counted(this.size, "row")} at present`
          : counted(count, "row"),
      keepsPresent &&
        !isChart &&
        this.size > this.#rows.length &&
        `sorted among ${this.#rows.length.toLocaleString("en")} of them`,
      this.#news && this.#result.changes && !keepsPresent && `${whyNewest}, so these are its newest rows`,
      isChart && count > this.#received && "drawn from a sample",
      isChart && this.#history.hasMoreLines && `the first ${MAX_LINES} lines`,
    ];
    const word = { running: "live", cancelled: "ended" }[state] ?? state;
    fill(this.status, h(`span.state.${word}`, {}, word), parts.filter(Boolean).join(" · "));
  }

  async #download() {
    try {
      const href = URL.createObjectURL(await this.#feed.csv());
      h("a", { href, download: `${this.#spec.query ?? "result"}.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (problem) {
      this.fail(problem);
    }
  }
}

/** The latest instant first, but each instant's rows in their own order, which may be that of an ORDER BY. */
function latestFirst(rows, lacksTime) {
  return lacksTime ? rows.toReversed() : [...Map.groupBy(rows, (row) => row[0]).values()].reverse().flat();
}
