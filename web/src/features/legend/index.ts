import { css, html } from "lit";
import { FeatureElement } from "../feature.ts";

const topics = [
  "colour",
  "looking",
  "count",
  "wait",
  "crown",
  "tether",
  "others",
  "messages",
  "cuts",
  "pace",
  "timeline",
  "acting",
];

/** What each mark on the stage means. */
export default class Legend extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      dl { display: grid; grid-template-columns: minmax(6em, 1fr) 3fr; gap: 8px 16px; margin: 0; }
      dt { font-weight: 600; }
      dd { margin: 0; }
    `,
  ];

  override render() {
    const { t } = this.host;
    return html`<dl tabindex="0">${topics.map((topic) => html`<dt>${t(`legend.${topic}.mark`)}</dt><dd>${t(`legend.${topic}.meaning`)}</dd>`)}</dl>`;
  }
}
