// @ts-check
"use strict";
{
  /** @param {Element} parent @param {string} selector */
  const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

  /** Every round is in the page already. A button names the round that it leads to, or only has something to say. */
  class SearchQuiz extends HTMLElement {
    connectedCallback() {
      this.onclick = (/** @type {MouseEvent} */ event) => {
        const button = /** @type {Element} */ (event.target).closest("button");
        if (!button) return;
        part(this, "[aria-live]").textContent = button.getAttribute("data-say");
        const next = button.getAttribute("data-next");
        if (next) this.turnTo(next, button.hasAttribute("aria-pressed"));
        else button.ariaDisabled = "true";
      };
    }

    /** @param {string} name @param {boolean} choosesRule */
    turnTo(name, choosesRule) {
      for (const round of this.querySelectorAll("[data-round]")) round.toggleAttribute("hidden", round.getAttribute("data-round") !== name);
      for (const wrong of this.querySelectorAll("[aria-disabled]")) wrong.ariaDisabled = null;
      if (!choosesRule) return part(this, `[data-round="${name}"] button`).focus({ preventScroll: true });
      for (const rule of this.querySelectorAll("[aria-pressed]")) rule.ariaPressed = String(rule.getAttribute("data-next") === name);
    }
  }

  /** Each place of the slider has its run in a template. */
  class NewestSlider extends HTMLElement {
    connectedCallback() {
      const slider = /** @type {HTMLInputElement} */ (part(this, "input"));
      const show = () => {
        const run = /** @type {HTMLTemplateElement} */ (part(this, `template[data-newest="${slider.value}"]`));
        part(this, "output").textContent = slider.value;
        part(this, ".shown").replaceChildren(run.content.cloneNode(true));
      };
      slider.oninput = show;
      show();
    }
  }

  customElements.define("search-quiz", SearchQuiz);
  customElements.define("newest-slider", NewestSlider);
}
