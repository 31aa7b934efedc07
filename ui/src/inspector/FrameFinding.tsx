import { ChevronLeft, ChevronRight, Crosshair } from "lucide-react";
import type { Finding } from "../backend";
import { Button, IconButton } from "../widgets/Button";
import { FindingView } from "../widgets/Findings";

interface FrameFindingProps {
  findings: Finding[];
  shown: Finding;
  onChoose: (finding: Finding) => void;
}

/** One of a frame's findings at a time, since all of them could push the bytes that they are about out of sight. */
export function FrameFinding({ findings, shown, onChoose }: FrameFindingProps) {
  const index = findings.indexOf(shown);
  const turn = (step: number) => () => onChoose(findings.at((index + step) % findings.length) ?? shown);
  const subject = shown.header ?? shown.place?.path;
  return (
    <FindingView finding={shown} compact>
      {(subject || findings.length > 1) && (
        <div className="frame-finding-bar">
          {subject && (
            <Button variant="quiet" icon={Crosshair} title={`Show ${subject}`} onClick={() => onChoose(shown)}>
              <code className="clip">
                <bdi>{subject}</bdi>
              </code>
            </Button>
          )}
          <span className="spacer" />
          {findings.length > 1 && (
            <>
              <IconButton icon={ChevronLeft} label="Previous finding" onClick={turn(-1)} />
              {index + 1} of {findings.length}
              <IconButton icon={ChevronRight} label="Next finding" onClick={turn(1)} />
            </>
          )}
        </div>
      )}
    </FindingView>
  );
}
