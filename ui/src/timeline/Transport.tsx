import { ChevronFirst, ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight, Pause, Play } from "lucide-react";
import { memo, useEffect } from "react";
import { ChoiceButton } from "../widgets/Button";
import { Menu } from "../widgets/Menu";
import { ActionButton } from "../workbench/ActionButton";
import { useActions, withKeys } from "../workbench/actions";
import { pause, SPEEDS, usePlayback } from "./playback";
import { TIME_TRAVEL, TRAVEL } from "./timeTravel";

const SPEED_CHOICES = SPEEDS.map((speed) => ({ value: String(speed), label: `${speed}×` }));

/** No button is disabled at either end, because a disabled one would lose the focus and swallow the keys. */
export const Transport = memo(function Transport() {
  const playing = usePlayback((playback) => playback.playing);
  const speed = usePlayback((playback) => playback.speed);
  const skipSilences = usePlayback((playback) => playback.skipSilences);
  useActions(TIME_TRAVEL);
  useEffect(() => pause, []);
  return (
    <>
      <ActionButton action={TRAVEL.start} icon={ChevronFirst} />
      <ActionButton action={TRAVEL.previousState} icon={ChevronsLeft} />
      <ActionButton action={TRAVEL.previousEvent} icon={ChevronLeft} />
      <ActionButton
        action={TRAVEL.play}
        className="timeline-play"
        variant="outlined"
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
      />
      <ActionButton action={TRAVEL.nextEvent} icon={ChevronRight} />
      <ActionButton action={TRAVEL.nextState} icon={ChevronsRight} />
      <Menu
        choices={SPEED_CHOICES}
        value={String(speed)}
        onChoose={(speed) => usePlayback.setState({ speed: Number(speed) })}
      >
        <ChoiceButton className="timeline-speed" variant="quiet" label="Speed" title="Speed (- and +)">
          {speed}×
        </ChoiceButton>
      </Menu>
      <label className="timeline-skip" title={withKeys(TRAVEL.skipSilences.name, TRAVEL.skipSilences)}>
        <input type="checkbox" aria-label="Skip silences" checked={skipSilences} onChange={TRAVEL.skipSilences.run} />
        Skip silences
      </label>
    </>
  );
});
