<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE MudletPackage>
<MudletPackage version="1.001">
  <ScriptPackage>
    <Script isActive="yes" isFolder="no">
      <name>Segment strip</name>
      <packageName></packageName>
      <script>dofile(getMudletHomeDir() .. "/segment/segment.lua")</script>
      <eventHandlerList />
    </Script>
  </ScriptPackage>
  <KeyPackage>
    <Key isActive="yes" isFolder="no">
      <name>F1</name>
      <packageName></packageName>
      <script></script>
      <command>strike</command>
      <keyCode>16777264</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F2</name>
      <packageName></packageName>
      <script></script>
      <command>kick</command>
      <keyCode>16777265</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F3</name>
      <packageName></packageName>
      <script></script>
      <command>block</command>
      <keyCode>16777266</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F4</name>
      <packageName></packageName>
      <script></script>
      <command>dodge</command>
      <keyCode>16777267</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F5</name>
      <packageName></packageName>
      <script></script>
      <command>shoot</command>
      <keyCode>16777268</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F6</name>
      <packageName></packageName>
      <script></script>
      <command>recover</command>
      <keyCode>16777269</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F7</name>
      <packageName></packageName>
      <script></script>
      <command>cancel</command>
      <keyCode>16777270</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
    <Key isActive="yes" isFolder="no">
      <name>F8</name>
      <packageName></packageName>
      <script></script>
      <command>+status</command>
      <keyCode>16777271</keyCode>
      <keyModifier>0</keyModifier>
    </Key>
  </KeyPackage>
</MudletPackage>
