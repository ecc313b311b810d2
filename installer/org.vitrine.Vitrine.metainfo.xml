<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.vitrine.Vitrine</id>
  <name>Vitrine</name>
  <summary>Watch, take over and review the boxes of AI agents</summary>
  <summary xml:lang="de">Die Boxen von KI-Agenten beobachten, übernehmen und prüfen</summary>
  <summary xml:lang="zh-CN">查看、接管和审阅 AI 智能体的沙箱</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Vitrine gives AI agents disposable Linux boxes on your own machine. It needs no cloud account, container
      runtime, virtual machine or root.
    </p>
    <ul>
      <li>Watch each box's screen live, and take it over at any time</li>
      <li>Scroll through a timeline of commands, screenshots and recordings</li>
      <li>Answer an agent's request for review with marked-up pictures or a recording</li>
    </ul>
  </description>
  <launchable type="desktop-id">vitrine-desktop.desktop</launchable>
  <provides>
    <binary>vitrine-desktop</binary>
    <mediatype>x-scheme-handler/vitrine</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
