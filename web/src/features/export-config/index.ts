import { css, html, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { failureOf } from "../../engine/client.ts";
import { saveFile } from "../download.ts";
import { FeatureElement } from "../feature.ts";
import { type GeneratedFile, importer } from "../report/importer.ts";

/** Offers the zoo.cfg and Compose file that run the playground's ensemble on real ZooKeeper. */
export default class ExportConfig extends FeatureElement {
  static override styles = [
    FeatureElement.styles,
    css`
      p { margin: 0 0 8px; }
      section { margin-top: 16px; }
      h3 { margin: 0 auto 0 0; }
      section p { margin-top: 4px; }
      pre { max-height: 26vh; margin: 8px 0 0; padding: 8px 10px; border-radius: 8px; background: var(--surface); overflow: auto; }
    `,
  ];

  protected override hostChanged(change: string): void {
    if (change === "look" || change === "run") this.requestUpdate();
  }

  override render(): TemplateResult {
    const { t, text } = this.host;
    const files = importer()
      .call("generate", text)
      .then(
        (generated) => generated.map((file) => this.#file(file)),
        async (cause) => html`<p class="bad" role="alert">${await this.host.explain(failureOf(cause))}</p>`,
      );
    return html`<p>${t("export-config.about")}</p>
      ${until(files, html`<p class="muted" role="status">${t("export-config.loading")}</p>`)}`;
  }

  #file({ name, text }: GeneratedFile): TemplateResult {
    const { t } = this.host;
    const copy = async (event: Event): Promise<void> => {
      const status = (event.target as HTMLElement).parentElement?.querySelector("output");
      const outcome = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(text))
        .then(
          () => t("export-config.copied"),
          () => t("export-config.notCopied"),
        );
      if (status) status.value = outcome;
    };
    return html`<section>
      <div class="row">
        <h3 class="mono">${name}</h3>
        <output class="muted"></output>
        <button aria-label=${t("export-config.copyFile", { name })} @click=${copy}>${t("export-config.copy")}</button>
        <button aria-label=${t("export-config.downloadFile", { name })}
          @click=${() => saveFile(name, new Blob([text], { type: "application/octet-stream" }))}>${t("export-config.download")}</button>
      </div>
      <p class="muted">${t(`export-config.use.${name.split(".")[0]}`)}</p>
      <pre tabindex="0" role="group" aria-label=${name}>${text}</pre>
    </section>`;
  }
}
