// Bringing things into view, on screens too small for all of them.

/** So much of a result is enough to see that it has come. */
const GLIMPSE_PX = 110;

/**
 * Scrolls to the start of the element, unless that shows already. A field that the user is typing in
 * stays in view, unless they have `asked` for the result.
 */
export function reveal(element: Element, isAsked: boolean): void {
  const height = visualViewport?.height ?? innerHeight;
  const box = element.getBoundingClientRect();
  const top = box.top - (visualViewport?.offsetTop ?? 0);
  const below = top + Math.min(box.height, GLIMPSE_PX) - height;
  if (box.height === 0 || (top >= 0 && below <= 0)) {
    return;
  }
  const field = document.activeElement?.closest(
    "input[type=text], input:not([type]), textarea, .cm-content",
  );
  if (isAsked || !field) {
    element.scrollIntoView({ block: "start" });
  } else if (below > 0 && field.getBoundingClientRect().top > below) {
    scrollBy(0, below);
  }
}

/** From now on, a table that is wider than its place says so, and the keyboard can scroll it. */
export function markWideTables(root: HTMLElement): void {
  const watched = new Set<HTMLElement>();
  const sizes = new ResizeObserver(() => {
    // A mark changes the size, which must not happen while sizes are being reported.
    requestAnimationFrame(() => {
      const widths = [...watched].map(
        (box) => [box, box.scrollWidth > box.clientWidth + 1] as const,
      );
      for (const [box, isWide] of widths) {
        box.classList.toggle("wide", isWide);
        box.tabIndex = isWide || box.scrollHeight > box.clientHeight + 1 ? 0 : -1;
      }
    });
  });
  const update = (): void => {
    for (const box of [...watched].filter((box) => !box.isConnected)) {
      watched.delete(box);
      sizes.unobserve(box);
    }
    for (const box of root.querySelectorAll<HTMLElement>(".table, pre")) {
      if (!watched.has(box)) {
        watched.add(box);
        sizes.observe(box);
      }
    }
  };
  new MutationObserver(update).observe(root, { childList: true, subtree: true });
  update();
}
