<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-a2alens">
    <comment>A2A Lens recording</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="a2a-lens-desktop"/>
    <glob pattern="*.a2alens"/>
  </mime-type>
</mime-info>
