import { Monitor, Moon, Sun } from "lucide-react";
import { create } from "zustand";

const STORAGE_KEY = "theme";

export const THEMES = [
  { name: "system", label: "System theme", icon: Monitor },
  { name: "light", label: "Light theme", icon: Sun },
  { name: "dark", label: "Dark theme", icon: Moon },
];

export const useTheme = create<string>(() => localStorage.getItem(STORAGE_KEY) ?? "system");

export function setTheme(theme: string): void {
  useTheme.setState(theme, true);
  document.documentElement.dataset.theme = theme;
  localStorage.setItem(STORAGE_KEY, theme);
}

document.documentElement.dataset.theme = useTheme.getState();
