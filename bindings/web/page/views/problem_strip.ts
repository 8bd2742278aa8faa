// Shows a problem in the strip that is kept free for it, so that nothing moves when it comes or goes.

import { element, paintIfChanged } from "../dom";
import type { Problem } from "../model/problem";

/** `area` has a `.strip`. The problem belongs to its field if that is there and on show, and lies over the strip. */
export function showProblem(area: HTMLElement, problem: Problem | undefined): void {
  const input = problem?.field ? area.querySelector(`#${problem.field}`) : null;
  const owner = input?.closest("details:not([open]), [hidden]") ? null : input?.closest(".field");
  paintIfChanged(area, [problem?.text, input, owner], () => {
    area.querySelector(".problem")?.remove();
    for (const marked of area.querySelectorAll("[aria-invalid]")) {
      marked.removeAttribute("aria-invalid");
      marked.removeAttribute("aria-describedby");
    }
    if (!problem) return;
    const shown = element("p", { className: "problem", id: `${area.id}-problem`, role: "alert" }, problem.text);
    (owner ?? area).append(shown);
    input?.setAttribute("aria-invalid", "true");
    input?.setAttribute("aria-describedby", shown.id);
  });
}
