// Where the answer stands.

import { byId } from "../ui/dom";

/** On a narrow screen it comes first, for the keyboard as for the eye. */
export function placeAnswer(): void {
  const [answer, narrow] = [byId("answer"), matchMedia("(max-width: 56rem)")];
  const place = (): void => byId(narrow.matches ? "odds-left" : "odds-right").prepend(answer);
  narrow.onchange = place;
  place();

  // There it changes its height while the rules are typed, which must not move them.
  let [height, scrolled] = [answer.offsetHeight, scrollY];
  const keepEditorStill = (): void => {
    if (narrow.matches && byId("editor").contains(document.activeElement)) {
      scrollTo(scrollX, scrolled + answer.offsetHeight - height);
    }
    [height, scrolled] = [answer.offsetHeight, scrollY];
  };
  // A page that gets shorter scrolls by itself, before its new size is reported.
  addEventListener("scroll", () => {
    scrolled = answer.offsetHeight === height ? scrollY : scrolled;
  });
  new ResizeObserver(keepEditorStill).observe(answer);
}
