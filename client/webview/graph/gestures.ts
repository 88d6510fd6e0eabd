import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Size } from '../../../core/features/graph/cards';
import type { Point } from '../../../core/features/graph/graph';
import type { Camera } from '../../graph/protocol';
import { panned, zoomed } from './camera';

/** A press that moves less than this is a click. */
const SLACK = 4;

/** Handlers by which dragging and the wheel pan, and a pinch or the wheel with Ctrl zooms. */
export function useGestures(camera: Camera, moveTo: (camera: Camera) => void) {
  const press = useRef<{ readonly at: Point; readonly camera: Camera }>();
  return {
    onPointerDown(event: PointerEvent): void {
      press.current = event.button === 2 ? undefined : { at: event, camera };
    },
    onPointerMove(event: PointerEvent & { currentTarget: Element }): void {
      const { currentTarget: surface, pointerId } = event;
      if (!press.current || event.buttons === 0) {
        press.current = undefined;
        return;
      }
      const by = { x: event.x - press.current.at.x, y: event.y - press.current.at.y };
      if (surface.hasPointerCapture(pointerId) || Math.hypot(by.x, by.y) > SLACK) {
        // With the pointer captured, the end of a drag is no click on what is under it.
        surface.setPointerCapture(pointerId);
        moveTo(panned(press.current.camera, by));
      }
    },
    onWheel(event: WheelEvent & { currentTarget: Element }): void {
      event.preventDefault();
      const { left, top } = event.currentTarget.getBoundingClientRect();
      if (event.ctrlKey || event.metaKey) {
        // A pinch sends many small steps, and a wheel few large ones.
        const step = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 20);
        moveTo(zoomed(camera, Math.exp(-step / 100), { x: event.x - left, y: event.y - top }));
      } else {
        moveTo(panned(camera, { x: -event.deltaX, y: -event.deltaY }));
      }
    },
  };
}

export function useSize(element: RefObject<Element>): Size {
  const [size, setSize] = useState<Size>({ width: innerWidth, height: innerHeight });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) {
      observer.observe(element.current);
    }
    return () => observer.disconnect();
  }, []);
  return size;
}
