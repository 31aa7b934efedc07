import { useLayoutEffect, useState } from "react";

export interface Size {
  width: number;
  height: number;
}

/** The size of the element that is given `attach` as its ref, which is null until it has one; `attach`; the element. */
export function useSize(): [Size | null, (element: HTMLElement | null) => void, HTMLElement | null] {
  const [element, attach] = useState<HTMLElement | null>(null);
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      if (element.offsetWidth > 0) setSize({ width: element.offsetWidth, height: element.offsetHeight });
    });
    observer.observe(element, { box: "border-box" });
    return () => observer.disconnect();
  }, [element]);
  return [size, attach, element];
}
