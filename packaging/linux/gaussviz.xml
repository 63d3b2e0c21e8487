<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gaussviz">
    <comment>GaussViz scene</comment>
    <comment xml:lang="zh_CN">GaussViz 场景</comment>
    <sub-class-of type="application/zip"/>
    <icon name="gaussviz"/>
    <glob pattern="*.gaussviz"/>
  </mime-type>
</mime-info>
