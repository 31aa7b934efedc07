import { FileBadge, KeyRound, Settings2 } from "lucide-react";
import type { AgentView } from "../backend";
import { showSignIn } from "../signin/SignInDialog";
import { ChoiceButton } from "../widgets/Button";
import { Menu } from "../widgets/Menu";
import { showCertificates } from "./CertificatesDialog";
import { firstLike, isSpoken, switchTo, useOptions } from "./options";
import { showSettings } from "./SettingsDialog";

const CARD_PREFERENCE = "";

export function InterfaceMenu({ address, agent }: { address: string; agent: AgentView }) {
  const options = useOptions(address);
  const offered = agent.card?.card.interfaces ?? [];
  const interfaces = offered.filter((each) => firstLike(offered, each) === each);
  const choices = interfaces.map((each) => ({
    value: each.label,
    label: each.label,
    hint: each.url,
    disabled: !isSpoken(each),
  }));
  const preference = { value: CARD_PREFERENCE, label: "As the card prefers" };
  const followsCard = options?.bindings.length === 0 && !options.version && !options.endpoint;
  return (
    <Menu
      align="end"
      choices={agent.card ? [preference, ...choices] : []}
      value={followsCard ? CARD_PREFERENCE : (firstLike(interfaces, agent.interface)?.label ?? "neither")}
      onChoose={(label) => switchTo(address, interfaces.find((each) => each.label === label) ?? null)}
      actions={[
        { label: "Sign in…", icon: KeyRound, run: () => showSignIn(address) },
        { label: "Certificates…", icon: FileBadge, run: () => showCertificates(address) },
        { label: "Connection settings…", icon: Settings2, run: () => showSettings(address, agent) },
      ]}
    >
      <ChoiceButton label="Interface" title={agent.interface?.url}>
        {agent.interface?.label ?? "Not connected"}
      </ChoiceButton>
    </Menu>
  );
}
