import { ImageOff } from "lucide-react";
import { type PointerEvent, type SyntheticEvent, use, useRef, useState } from "react";
import { backend } from "../../backend";
import { SCROLLS } from "../../widgets/keys";
import type { Size } from "../../widgets/useSize";
import { Frame, Placement } from "../tiles/Frame";
import { Placard } from "../tiles/Placard";
import type { ViewerProps } from "../tiles/viewers";
import { fitWhole, useZoom } from "../zoom/useZoom";
import { ZoomControls } from "../zoom/ZoomControls";
import "./ImageViewer.css";

/** From this scale on, a person is looking at pixels and wants them sharp. */
const PIXELATED_FROM = 3;

/** SVG goes through `<img>` too, where it can run no script and load nothing. */
export function ImageViewer(props: ViewerProps) {
  const place = use(Placement);
  const [size, setSize] = useState<Size | null>(null);
  const [broken, setBroken] = useState(false);
  const zoom = useZoom(size, fitWhole);
  const pan = usePan();

  if (broken) {
    return (
      <Frame {...props} complete>
        <Placard icon={ImageOff} title="This image cannot be shown">
          Its bytes do not decode as {props.part.mediaType}. Save it to look at them.
        </Placard>
      </Frame>
    );
  }

  async function onLoad({ currentTarget: image }: SyntheticEvent<HTMLImageElement>) {
    try {
      await image.decode();
      setSize({ width: image.naturalWidth, height: image.naturalHeight });
    } catch {
      setBroken(true);
    }
  }

  const image = {
    src: (place?.kind === "tile" ? backend.thumbnailUrl : backend.contentUrl)(props.recording, props.content),
    decoding: "async",
    draggable: false,
    "aria-busy": size === null,
    onLoad,
    onError: () => setBroken(true),
  } as const;
  const { viewer } = props.part;
  const detail = viewer.kind === "image" ? viewer.pixels?.join("×") : undefined;

  if (place?.kind === "tile") {
    return (
      <Frame {...props} detail={detail}>
        <button type="button" className="image-thumbnail" tabIndex={-1} onClick={place.enlarge}>
          <img {...image} alt={props.part.saveAs} />
        </button>
      </Frame>
    );
  }
  const scale = zoom.scale ?? 0;
  return (
    <Frame {...props} detail={detail} controls={<ZoomControls zoom={zoom} />}>
      <div ref={zoom.attach} className="zoom-pane image-pane" {...SCROLLS} {...pan}>
        <img
          {...image}
          alt={props.part.saveAs}
          style={
            size ? { width: size.width * scale, imageRendering: scale < PIXELATED_FROM ? "auto" : "pixelated" } : {}
          }
        />
      </div>
    </Frame>
  );
}

/** Handlers that scroll an element as the image in it is dragged. */
function usePan() {
  const grip = useRef({ x: 0, y: 0 });
  return {
    onPointerDown({ target, currentTarget: pane, pointerId, clientX, clientY }: PointerEvent) {
      // A press on the pane itself may be on its scroll bar.
      if (target === pane) return;
      grip.current = { x: pane.scrollLeft + clientX, y: pane.scrollTop + clientY };
      pane.setPointerCapture(pointerId);
    },
    onPointerMove({ currentTarget: pane, pointerId, clientX, clientY }: PointerEvent) {
      if (pane.hasPointerCapture(pointerId)) pane.scrollTo(grip.current.x - clientX, grip.current.y - clientY);
    },
  };
}
