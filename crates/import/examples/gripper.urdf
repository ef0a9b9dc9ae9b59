<?xml version="1.0"?>
<robot name="gripper">
  <link name="world"/>

  <joint name="wrist" type="revolute">
    <parent link="world"/>
    <child link="palm"/>
    <origin xyz="0 0 0.5" rpy="0.3 0 0.7"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.2" upper="1.2" effort="0" velocity="0"/>
    <dynamics damping="0.02" friction="0.01"/>
  </joint>
  <link name="palm">
    <inertial>
      <origin xyz="0.1 0 0"/>
      <mass value="0.8"/>
      <inertia ixx="0.003" ixy="0" ixz="0" iyy="0.003" iyz="0" izz="0.005"/>
    </inertial>
    <collision>
      <origin xyz="0.1 0 0"/>
      <geometry><box size="0.2 0.2 0.04"/></geometry>
    </collision>
  </link>

  <joint name="grip" type="prismatic">
    <parent link="palm"/>
    <child link="left"/>
    <origin xyz="0.2 0.09 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.07" effort="0" velocity="0"/>
  </joint>
  <link name="left">
    <inertial>
      <origin xyz="0.06 0 0"/>
      <mass value="0.1"/>
      <inertia ixx="0.00002" ixy="0" ixz="0" iyy="0.00012" iyz="0" izz="0.00012"/>
    </inertial>
    <collision>
      <geometry><mesh filename="package://examples/finger.obj" scale="0.01 0.01 0.01"/></geometry>
    </collision>
  </link>

  <joint name="thumb" type="prismatic">
    <parent link="palm"/>
    <child link="right"/>
    <origin xyz="0.2 -0.09 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.07" effort="0" velocity="0"/>
    <mimic joint="grip"/>
  </joint>
  <link name="right">
    <inertial>
      <origin xyz="0.06 0 0"/>
      <mass value="0.1"/>
      <inertia ixx="0.00002" ixy="0" ixz="0" iyy="0.00012" iyz="0" izz="0.00012"/>
    </inertial>
    <collision>
      <geometry><mesh filename="package://examples/finger.obj" scale="0.01 -0.01 0.01"/></geometry>
    </collision>
  </link>
</robot>
