import { IconButton } from "../widgets/Button";
import { setTheme, THEMES, useTheme } from "../workbench/theme";

export function ThemeSwitch() {
  const theme = useTheme();
  return (
    <div className="sidebar-themes">
      {THEMES.map(({ name, label, icon }) => (
        <IconButton key={name} icon={icon} label={label} aria-pressed={name === theme} onClick={() => setTheme(name)} />
      ))}
    </div>
  );
}
