import { h } from 'preact';
import { drawCable } from '../../../core/features/graph/cables';
import { drawBackdrop } from '../../../core/features/graph/draw';
import type { GraphEdge } from '../../../core/features/graph/graph';
import type { Shape } from '../../../core/features/graph/shapes';
import { paint, type Scene } from './scene';

interface BackdropProps {
  readonly scene: Scene;
  /** More class names for the cable of an edge, by its id. */
  readonly classesOf: (id: string) => string;
  /** Whether an edge has a cable here even if the layout gives it none. */
  readonly isTraced?: (edge: GraphEdge) => boolean;
}

export function elementsOf(shapes: readonly Shape[]) {
  return shapes.map(({ tag, attributes, text }) => h(tag, attributes, text));
}

/** What every view of a scene draws under its figures: frames and cables. */
export function Backdrop({ scene, classesOf, isTraced }: BackdropProps) {
  const cables = scene.cables.filter(({ edge, isShown }) => isShown || isTraced?.(edge));
  return (
    <g aria-hidden="true" pointer-events="none">
      {elementsOf(drawBackdrop(scene.layout, paint))}
      {cables.map((cable) => (
        <g key={cable.edge.id} class={`cable ${classesOf(cable.edge.id)}`}>
          {elementsOf(drawCable(cable, paint))}
        </g>
      ))}
    </g>
  );
}
