<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rolecall">
    <comment>Rolecall characters</comment>
    <icon name="rolecall"/>
    <glob pattern="*.rolecall"/>
  </mime-type>
</mime-info>
