// Shows one player's draw at a time.

import { byId, make } from "../dom";

const MOST_PLAYERS = 2_000;

export function revealView(players: string[], envelopes: string[]): HTMLElement[] {
  const dialog = byId<HTMLDialogElement>("envelope");
  const text = byId("envelope-text");
  dialog.onclose = () => text.replaceChildren();
  const buttons = players.slice(0, MOST_PLAYERS).map((player, at) => {
    const button = make("button", { type: "button" }, player);
    button.onclick = () => {
      const [name, , ...rounds] = (envelopes[at] ?? "").trimEnd().split("\n");
      text.replaceChildren(
        make("h2", {}, name ?? ""),
        ...rounds.map((round) => make("p", {}, round)),
      );
      button.classList.add("seen");
      dialog.showModal();
    };
    return button;
  });
  const rest =
    players.length > MOST_PLAYERS ? ` The download has those after the first ${MOST_PLAYERS}.` : "";
  return [
    make("p", {}, `Pass the screen round, and let each player open their own name.${rest}`),
    make("div", { className: "row envelopes" }, ...buttons),
  ];
}
