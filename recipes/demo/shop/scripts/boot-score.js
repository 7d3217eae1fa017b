import { html, render } from "./html.js"

const STEPS = [0, 1, 2, 3, 4]

/** `<boot-score value="4">` draws four peaks out of five, in a shadow root. */
class BootScore extends HTMLElement {
  connectedCallback() {
    const value = Number(this.getAttribute("value"))
    const peak = (step) => html`<path d="M${step * 22} 16l9-15 9 15z" fill="${step < value ? "#1c3a30" : "#d9d2c0"}" />`
    render(
      this.shadowRoot ?? this.attachShadow({ mode: "open" }),
      html`<svg role="img" width="106" height="16">${STEPS.map(peak)}</svg>`,
    )
  }
}

customElements.define("boot-score", BootScore)
