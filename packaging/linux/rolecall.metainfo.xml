<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.rolecall.Rolecall</id>
  <name>Rolecall</name>
  <summary>Build characters and run fights for tabletop games</summary>
  <developer_name>The Rolecall authors</developer_name>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT AND CC-BY-SA-4.0 AND CC-BY-4.0</project_license>
  <description>
    <p>
      Rolecall is an offline character manager for Roles, West Sector and Encounter Critical. Players build
      and print characters, and game masters keep a roster and run fights. It is a free, unofficial fan tool.
    </p>
  </description>
  <launchable type="desktop-id">rolecall.desktop</launchable>
  <provides>
    <binary>rolecall</binary>
    <mediatype>application/x-rolecall</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-fantasy">mild</content_attribute>
  </content_rating>
</component>
