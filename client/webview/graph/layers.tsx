import { h } from 'preact';
import { drawCable, type Cable } from '../../../core/features/graph/cables';
import { drawBackdrop } from '../../../core/features/graph/draw';
import type { Shape } from '../../../core/features/graph/shapes';
import { paint, type Scene } from './scene';

interface Classed {
  /** More class names for the cable of an edge, by its id. */
  readonly classesOf: (id: string) => string;
}

interface BackdropProps extends Classed {
  readonly scene: Scene;
  /** The ids of edges that have a cable here even if the layout gives them none. */
  readonly route?: readonly string[];
}

export function elementsOf(shapes: readonly Shape[]) {
  return shapes.map(({ tag, attributes, text }) => h(tag, attributes, text));
}

/** What every view of a scene draws under its figures: frames and cables. */
export function Backdrop({ scene, classesOf, route = [] }: BackdropProps) {
  const cables = scene.cables.filter(({ edge, isShown }) => isShown || route.includes(edge.id));
  return (
    <g aria-hidden="true">
      {elementsOf(drawBackdrop(scene.layout, paint))}
      <Cables cables={cables} classesOf={classesOf} />
    </g>
  );
}

export function Cables({ cables, classesOf }: Classed & { readonly cables: readonly Cable[] }) {
  return (
    <g pointer-events="none">
      {cables.map((cable) => (
        <g key={cable.edge.id} class={`cable ${classesOf(cable.edge.id)}`}>
          {elementsOf(drawCable(cable, paint))}
        </g>
      ))}
    </g>
  );
}
