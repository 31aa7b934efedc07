import { ChevronDown, Webhook } from "lucide-react";
import type { Capabilities, Delivery, Target, TargetKind } from "../backend";
import { showReceiver } from "../push/ReceiverDialog";
import { ChoiceButton } from "../widgets/Button";
import { shortId } from "../widgets/format";
import { type Choice, Menu } from "../widgets/Menu";

const TARGETS: Record<TargetKind, { words: string; tone: string; hint: string }> = {
  answer: { words: "Answering", tone: "amber", hint: "Continues the task that is waiting" },
  followUp: { words: "Following up", tone: "accent", hint: "A new task in the same context" },
  fresh: { words: "Starting afresh", tone: "grey", hint: "A new task in a new context" },
};

export function targetKey({ kind, taskId, contextId }: Target): string {
  return JSON.stringify([kind, taskId, contextId]);
}

function targetLabel({ kind, taskId }: Target): string {
  return kind === "answer" && taskId ? `${TARGETS[kind].words} ${shortId(taskId)}` : TARGETS[kind].words;
}

interface TargetMenuProps {
  targets: Target[];
  target: Target;
  onChoose: (key: string) => void;
}

export function TargetMenu({ targets, target, onChoose }: TargetMenuProps) {
  const choices = targets.map((each) => ({
    value: targetKey(each),
    label: targetLabel(each),
    hint: each.about ? `“${each.about}”` : TARGETS[each.kind].hint,
  }));
  const { tone, hint } = TARGETS[target.kind];
  return (
    <Menu choices={choices} value={targetKey(target)} onChoose={onChoose}>
      <button type="button" className="pill composer-target" data-tone={tone} data-target={target.kind} title={hint}>
        {targetLabel(target)}
        <ChevronDown aria-hidden />
      </button>
    </Menu>
  );
}

const DELIVERIES: Choice<Delivery>[] = [
  { value: "stream", label: "Stream", hint: "Events arrive as they happen" },
  { value: "blocking", label: "Blocking", hint: "One call that waits for the outcome" },
  { value: "polling", label: "Polling", hint: "Returns at once, then asks for the task until it ends" },
  { value: "push", label: "Push", hint: "Returns at once, then the agent calls this app" },
];

interface DeliveryMenuProps {
  delivery: Delivery;
  /** Not known without a card. */
  capabilities?: Capabilities;
  onChoose: (delivery: Delivery) => void;
}

export function DeliveryMenu({ delivery, capabilities, onChoose }: DeliveryMenuProps) {
  // The backend polls an agent that does not stream, and the menu says what will happen.
  const streams = capabilities?.streaming ?? true;
  const choices = DELIVERIES.filter(({ value }) => streams || value !== "stream").map((choice) =>
    choice.value === "push" && capabilities?.pushNotifications === false
      ? { ...choice, hint: "The card does not offer it, so the agent may refuse" }
      : choice,
  );
  const shown = !streams && delivery === "stream" ? "polling" : delivery;
  return (
    <Menu
      choices={choices}
      value={shown}
      onChoose={onChoose}
      actions={[{ label: "Push receiver…", icon: Webhook, run: showReceiver }]}
      align="end"
    >
      <ChoiceButton
        label="Delivery"
        title={streams ? "How the answer arrives" : "This agent’s card says that it does not stream"}
      >
        {choices.find(({ value }) => value === shown)?.label}
      </ChoiceButton>
    </Menu>
  );
}
