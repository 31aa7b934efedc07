import { reportFailure, reportSuccess } from "../widgets/Notices";

export function copyAddress(address: string): void {
  navigator.clipboard.writeText(address).then(() => reportSuccess(`Copied ${address}`), reportFailure);
}
