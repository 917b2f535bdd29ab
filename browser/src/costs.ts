import { RangeSet, StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { gutter, GutterMarker } from "@codemirror/view";
import { create } from "./dom";

class Cost extends GutterMarker {
  constructor(
    private readonly cost: number,
    private readonly title: string,
  ) {
    super();
  }

  override eq(other: Cost): boolean {
    return this.cost === other.cost;
  }

  override toDOM(): Node {
    return create("span", { textContent: String(this.cost), title: this.title });
  }
}

const setCosts = StateEffect.define<RangeSet<GutterMarker>>();

/** What each line costs. The figures move with edits until new ones come. */
const costs = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (markers, transaction) => {
    const replacement = transaction.effects.find((effect) => effect.is(setCosts));
    return replacement?.value ?? markers.map(transaction.changes);
  },
});

/** A gutter for the costs. */
export const costGutter: Extension = [
  costs,
  gutter({ class: "cm-costs", markers: (view) => view.state.field(costs) }),
];

/** Makes the effect that shows a cost beside each line that has one. */
export function showCosts(doc: Text, lines: number[], title: string): StateEffect<RangeSet<GutterMarker>> {
  const markers = lines
    .slice(0, doc.lines)
    .flatMap((cost, i) => (cost > 0 ? [new Cost(cost, title).range(doc.line(i + 1).from)] : []));
  return setCosts.of(RangeSet.of<GutterMarker>(markers));
}
