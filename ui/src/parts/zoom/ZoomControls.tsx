import { Minus, Plus } from "lucide-react";
import { Button, IconButton } from "../../widgets/Button";
import type { Zoom } from "./useZoom";

/** `brief` leaves only in and out, for a tile. */
export function ZoomControls({ zoom, brief }: { zoom: Zoom; brief?: boolean }) {
  return (
    <span className="zoom-controls">
      <IconButton icon={Minus} label="Zoom out" onClick={() => zoom.zoomBy(-1)} />
      {!brief && <output aria-label="Zoom">{zoom.scale && `${Math.round(zoom.scale * 100)}%`}</output>}
      <IconButton icon={Plus} label="Zoom in" onClick={() => zoom.zoomBy(1)} />
      {!brief && (
        <>
          <Button variant="quiet" aria-pressed={zoom.fitted} onClick={zoom.fit}>
            Fit
          </Button>
          <Button variant="quiet" aria-pressed={!zoom.fitted && zoom.scale === 1} onClick={() => zoom.zoomTo(1)}>
            Actual size
          </Button>
        </>
      )}
    </span>
  );
}
