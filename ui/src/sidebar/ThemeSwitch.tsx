import { Monitor, Moon, Sun } from "lucide-react";
import { useLayoutEffect, useState } from "react";
import { IconButton } from "../widgets/Button";

const STORAGE_KEY = "theme";
const THEMES = [
  { name: "system", label: "System theme", icon: Monitor },
  { name: "light", label: "Light theme", icon: Sun },
  { name: "dark", label: "Dark theme", icon: Moon },
];

export function ThemeSwitch() {
  const [theme, setTheme] = useState(() => localStorage.getItem(STORAGE_KEY) ?? "system");

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(STORAGE_KEY, theme);
  }, [theme]);

  return (
    <div className="sidebar-themes">
      {THEMES.map(({ name, label, icon }) => (
        <IconButton key={name} icon={icon} label={label} aria-pressed={name === theme} onClick={() => setTheme(name)} />
      ))}
    </div>
  );
}
