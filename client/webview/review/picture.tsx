import { useErrorBoundary, useEffect } from 'preact/hooks';
import { asText } from '../../../core/features/graph/descriptions';
import type { Figure } from '../../../core/features/graph/draw';
import type { Graph } from '../../../core/features/graph/graph';
import type { ChangePicture, FigureMark } from '../../../core/features/review/review';
import { formatCount } from '../../../core/syntax/wording';
import { Backdrop, elementsOf } from '../graph/layers';
import { useScene } from '../graph/scene';

const SIGNS = { added: '+', removed: '−', changed: '•', renamed: '•' };
/** Below this a picture cannot be read, so it scrolls instead of shrinking. */
const LEAST_SCALE = 0.7;

export function Picture(picture: ChangePicture) {
  const { graph, leftOut } = picture;
  const [failure, retry] = useErrorBoundary() as [Error | undefined, () => void];
  // The next edit may well make a graph that can be drawn.
  useEffect(() => failure && retry(), [graph]);
  const cause = failure ? `It could not be drawn: ${failure.message}.` : 'It is too large to draw.';
  return (
    <section id="picture" tabindex={-1}>
      <h2>
        Graph
        {leftOut > 0 && <span class="muted"> · {formatCount(leftOut)} unchanged not shown</span>}
      </h2>
      {graph && !failure ? (
        <Drawing {...picture} graph={graph} />
      ) : (
        <p class="note">{cause} The report is complete.</p>
      )}
    </section>
  );
}

function Drawing({ graph, notes, marks }: ChangePicture & { graph: Graph }) {
  const scene = useScene({ graph, notes }, false);
  const { layout, figures, descriptions } = scene;
  const markOn = new Map(marks.map(({ id, mark }) => [id, mark]));
  const classOf = (id: string): string => `is-${markOn.get(id) ?? 'unchanged'}`;
  const { width, height } = layout;
  return (
    <div class="drawing">
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: width, minWidth: width * LEAST_SCALE }}
      >
        <Backdrop scene={scene} classesOf={classOf} isTraced={({ id }) => markOn.has(id)} />
        {figures.map(({ id, kind, shapes }) => {
          const mark = markOn.get(id);
          const description = descriptions.get(id);
          return (
            <g
              key={id}
              class={`figure ${kind} ${classOf(id)}`}
              role="link"
              tabindex={mark ? 0 : -1}
              data-link={id}
            >
              <title>{`${mark ?? 'unchanged'}: ${description ? asText(description) : ''}`}</title>
              {elementsOf(shapes)}
            </g>
          );
        })}
        {figures.map((figure) => {
          const mark = markOn.get(figure.id);
          return mark && <Tag key={`${figure.id} tag`} figure={figure} mark={mark} />;
        })}
      </svg>
    </div>
  );
}

/** Says in a word or a sign what the colour says. */
function Tag({ figure: { kind, box }, mark }: { figure: Figure; mark: FigureMark }) {
  const text = kind === 'node' ? mark : SIGNS[mark];
  const width = kind === 'node' ? 16 + 6 * text.length : 16;
  const [x, y] = {
    // The left corner is for the badge of a start or a global node.
    node: [box.x + box.width - width + 6, box.y - 10],
    line: [box.x + (box.width - width) / 2, box.y - 16],
    exit: [box.x + box.width - width / 2, box.y + 4],
  }[kind];
  return (
    <g class={`tag of-${kind} is-${mark}`} transform={`translate(${x} ${y})`} aria-hidden="true">
      <rect width={width} height={16} rx={8} />
      <text x={width / 2} y={kind === 'node' ? 11.5 : 12.5}>
        {text}
      </text>
    </g>
  );
}
