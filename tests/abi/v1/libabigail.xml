<abi-corpus version='2.1'>
  <elf-function-symbols>
    <elf-symbol name='kp_allocate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_arena_allocate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_arena_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_arena_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_arena_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_array_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_array_extend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_array_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_array_truncate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_form' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_has' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_ints' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_remove' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_set_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_set_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_set_ints' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_set_string' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attribute_set_unit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_attributes_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_buffer_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_buffer_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_buffer_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_buffer_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_buffer_wrap' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_address_of' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_atomic_update' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_binary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_binary_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_broadcast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_cast' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_clone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_compare' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_compare_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_condition' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_extract' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_for' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_function' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_global' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_if' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_binary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_convert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_element' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_fill' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_from_elements' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_map' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_mul_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_matrix_store' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_move' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_not' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_offset' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_op' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_private' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_resize' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_return' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_select' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_shuffle' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_store' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_unary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_undefined' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_value' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_when' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_while' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_word_address' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_yield' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_build_zero' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_after' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_at_end' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_at_start' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_before' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_builder_set_location' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_context_backend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_context_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_context_examine_plugin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_context_inventory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_context_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_data_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_device_backend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_device_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_device_free_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_device_open' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_device_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_add_note' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_column' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_line' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_message' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_pass_on' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_plugin' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_quote' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_error_text' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_event_elapsed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_event_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_event_wait' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_fail_at' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_add_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_add_edge' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_add_return' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_flow_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_fragment_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_has_stride' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_body' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_clone' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_parse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_print' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_value_limit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_ir_verify' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_is_uniform' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_fixed_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_from_stage' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_has_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_max_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_module' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kernel_to_stablehlo' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kind_limit' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kind_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_kind_named' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_known_ones' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_known_zeros' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_accepts' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_describe' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_keep_tuned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_load' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_library_load_module' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_location_column' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_location_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_location_line' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_location_make' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_get' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_insert' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_map_set' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_matrix_columns' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_matrix_element' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_matrix_length' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_matrix_rows' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_matrix_use' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_binary' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_bundle_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_compile' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_ir' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_kernel_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_kernel_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_load_file' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_load_memory' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_quote' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_template' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_variable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_module_warning' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_add_operand' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_add_region' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_add_result' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_attributes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_contains' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_effects' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_erase' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_evaluate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_expand_atomic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_fail' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_flags' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_immediate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_ir' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_is' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_is_kernel' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_is_program' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_location' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_name' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_operand' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_operand_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_parent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_previous' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_region' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_region_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_remove_operand' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_remove_result' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_replace' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_result' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_result_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_set_flags' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_set_immediate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_set_operand' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_set_symbol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_op_symbol' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_print' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_run' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_select' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_set_raising' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_specialize' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_pipeline_stage' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_plugin_entry' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_after' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_copy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_explain' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_fill' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_finish' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_launch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_prepare' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_read' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_read_variable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_record' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_release' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_write' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_queue_write_variable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_range_signed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_range_unsigned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_add_argument' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_argument' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_argument_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_first' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_last' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_owner' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_remove_argument' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_region_walk' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_run_tool' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_source_recall' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_source_remember' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_error' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_invalidate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_option' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_ranges' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_refuse' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_target' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_step_uniformity' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_store_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_store_keep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_target_matrix_lanes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_target_matrix_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_tensor_count' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_tensor_element' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_tensor_is_unsigned' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_tensor_rank' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_tensor_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_add' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_append' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_format_list' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_text_truncate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_bits' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_bytes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_element' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_is_float' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_is_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_is_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_is_pointer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_is_tensor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_lanes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_matrix' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_pointer' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_print' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_space' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_tensor' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_type_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_use_index' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_use_next' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_use_op' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_as_int' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_as_uint' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_attributes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_first_use' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_id' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_index' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_op' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_region' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_replace_uses' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_set_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_value_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_variable_find' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_variable_locate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='kp_version' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='&lt;stdin&gt;' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='80f4b756' size-in-bits='192' id='31dfc183'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <class-decl name='__va_list_tag' size-in-bits='192' is-struct='yes' visibility='default' id='d5027220'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='gp_offset' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='fp_offset' type-id='f0981eec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='overflow_arg_area' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reg_save_area' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_argument' size-in-bits='320' is-struct='yes' visibility='default' id='56a06358'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='buffer' type-id='6b34f129' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='value' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_backend' size-in-bits='640' is-struct='yes' visibility='default' id='9155e7a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='formats' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='describe' type-id='be393d75' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='emit' type-id='de091d8c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='launcher' type-id='173e2e6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='identify' type-id='c31a2b5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='runner' type-id='b6dbade5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='remedy' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_binary_info' size-in-bits='640' is-struct='yes' visibility='default' id='f9f12a1f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='arch' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kernel' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='constants' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='code_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shared_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_block_threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='figures' type-id='2a849251' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_compile_options' size-in-bits='384' is-struct='yes' visibility='default' id='18170d35'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='archs' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='kernels' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='format' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_context_options' size-in-bits='512' is-struct='yes' visibility='default' id='c7c001b3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='plugin_path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='cache_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='cache_limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='print' type-id='6001c46d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='print_data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='trace' type-id='8ed0cb0c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='trace_data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_device_info' size-in-bits='384' is-struct='yes' visibility='default' id='c74db9d2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rank' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='target' type-id='2ea21079' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_buffer_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='compute_units' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_dispatch' size-in-bits='448' is-struct='yes' visibility='default' id='a0378071'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='argument_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arguments' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='program' type-id='987c6490' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='grid' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='dynamic_shared_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_figure' size-in-bits='192' is-struct='yes' visibility='default' id='1eb9a55b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='value' type-id='9da381c4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_frontend' size-in-bits='320' is-struct='yes' visibility='default' id='836cd807'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='languages' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='import' type-id='0db4d660' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='identify' type-id='c31a2b5b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_host_runner' size-in-bits='448' is-struct='yes' visibility='default' id='9c5827e8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rank' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='load' type-id='36b7243c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='unload' type-id='e936875d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run' type-id='b910a03e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='map' type-id='3c7ea864' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='unmap' type-id='4a84e7de' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_inventory' size-in-bits='256' is-struct='yes' visibility='default' id='b1f70b95'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='folders' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='plugins' type-id='36c9deb9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='passes' type-id='5c1b0d3b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_kernel_info' size-in-bits='640' is-struct='yes' visibility='default' id='6232a0d3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='parameter_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parameters' type-id='c39ff695' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='column' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='required_block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='max_block_threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='shared_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='refusal' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='flags' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_launch' size-in-bits='576' is-struct='yes' visibility='default' id='e2a92874'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='grid' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arguments' type-id='77ac8232' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='shared_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='global_offset' type-id='c5bff621' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_launcher' size-in-bits='1472' is-struct='yes' visibility='default' id='589b6ca3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='driver_open' type-id='432c2f5e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='driver_close' type-id='2ba99754' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='device_open' type-id='165e2c08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device_close' type-id='400df18f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='memory_create' type-id='ba13ce5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='memory_destroy' type-id='9baecb25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='memory_available' type-id='ba7dabc5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='program_load' type-id='c17e3d0d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='program_destroy' type-id='352c5df6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='queue_create' type-id='0b72c132' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='queue_destroy' type-id='cd12a2ec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='queue_dispatch' type-id='763b9c2a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='queue_write' type-id='1a0a2005' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='queue_read' type-id='1a0a2005' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='queue_copy' type-id='7228e49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='queue_fill' type-id='55f4df8b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='queue_record' type-id='14c43380' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='queue_after' type-id='7e99b2e2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='event_wait' type-id='1a81cfd0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='event_elapsed' type-id='dd391729' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='event_destroy' type-id='606660a1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='device_use_store' type-id='b9af6db2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_library_entry' size-in-bits='320' is-struct='yes' visibility='default' id='5108ecfd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='details' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='settings' type-id='22bd02dc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_matrix_shape' size-in-bits='512' is-struct='yes' visibility='default' id='bee9dc0c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='m' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='n' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='k' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='input' type-id='73fc32f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='accumulator' type-id='73fc32f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='layouts' type-id='31dfc183' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_module_options' size-in-bits='512' is-struct='yes' visibility='default' id='19911ce6'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='language' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='defines' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='include_folders' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pipeline' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='options' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='kernels' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='raise' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_parameter_info' size-in-bits='384' is-struct='yes' visibility='default' id='ee1059a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shape' type-id='505bed1a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rank' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_pass' size-in-bits='640' is-struct='yes' visibility='default' id='b49f5b7e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='summary' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='run_module' type-id='3a9c5bda' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='run_function' type-id='84e83b46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='options' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='phase' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='before' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='after' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_pass_info' size-in-bits='192' is-struct='yes' visibility='default' id='e9aa0847'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pass' type-id='a52c3b09' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='owner' type-id='bcd01f36' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_plugin' size-in-bits='384' is-struct='yes' visibility='default' id='a44d4830'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='abi' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='backends' type-id='2b52dd69' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frontends' type-id='94d579fd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='passes' type-id='4ae1dae4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_plugin_info' size-in-bits='320' is-struct='yes' visibility='default' id='1809f6ad'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='path' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='build_id' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rejection' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='plugin' type-id='1fc7e51b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_run_options' size-in-bits='256' is-struct='yes' visibility='default' id='29d32b01'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='observe' type-id='7a6423c6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='print_flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_setting_info' size-in-bits='320' is-struct='yes' visibility='default' id='92ccd492'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='help' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='default_value' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='values' type-id='13956559' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_source' size-in-bits='704' is-struct='yes' visibility='default' id='95673b9e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='language' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='data_size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='defines' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='include_folders' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='dependencies' type-id='fcb279aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='options' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='kernels' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cache' type-id='69f77faf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_span' size-in-bits='640' is-struct='yes' visibility='default' id='c03a3c8f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='start_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='end_ns' type-id='9da381c4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='queue' type-id='ee83887f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='grid' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='pass' type-id='611f4ea5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_stage_info' size-in-bits='256' is-struct='yes' visibility='default' id='49d3e5e4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pass' type-id='705842c0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='phase' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_stage_report' size-in-bits='384' is-struct='yes' visibility='default' id='effe24e2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='outcome' type-id='ed7d41f4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stage' type-id='5675c4b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ir' type-id='0ac80063' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='diff' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pass_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='verify_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_target' size-in-bits='768' is-struct='yes' visibility='default' id='94d13f3e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='features' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='arch' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ops' type-id='13956559' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='execution' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='subgroup_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='vector_bits' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='vector_registers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_block_threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='max_block' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='max_shared_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='max_private_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='max_group_threads' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='cache_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='matrices' type-id='32d75bf2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_template_info' size-in-bits='320' is-struct='yes' visibility='default' id='254fe09a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='line' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='file' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='parameters' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arguments' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='kp_variable_info' size-in-bits='256' is-struct='yes' visibility='default' id='88ddd934'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='type' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='kp_arena' type-id='29d45082' id='92c63cef'/>
    <typedef-decl name='kp_argument' type-id='56a06358' id='25832b1f'/>
    <typedef-decl name='kp_attributes' type-id='f3249c96' id='542c20f9'/>
    <typedef-decl name='kp_backend' type-id='9155e7a9' id='4e8594b8'/>
    <typedef-decl name='kp_binary_info' type-id='f9f12a1f' id='9a34a33e'/>
    <typedef-decl name='kp_buffer' type-id='c566b331' id='9146c4ea'/>
    <typedef-decl name='kp_builder' type-id='cc65eb2a' id='b4e7d907'/>
    <typedef-decl name='kp_compile_options' type-id='18170d35' id='15ee4ed0'/>
    <typedef-decl name='kp_context' type-id='50f70582' id='0477f003'/>
    <typedef-decl name='kp_context_options' type-id='c7c001b3' id='093e968a'/>
    <typedef-decl name='kp_device' type-id='90cf3e91' id='1afcebba'/>
    <typedef-decl name='kp_device_info' type-id='c74db9d2' id='bb7484ab'/>
    <typedef-decl name='kp_dispatch' type-id='a0378071' id='b9614a52'/>
    <typedef-decl name='kp_driver' type-id='94c79999' id='60eaf44e'/>
    <typedef-decl name='kp_driver_device' type-id='e9157b94' id='0b4f4989'/>
    <typedef-decl name='kp_driver_event' type-id='6e03da4e' id='19e78d31'/>
    <typedef-decl name='kp_driver_memory' type-id='272eb6fd' id='c7b7a41c'/>
    <typedef-decl name='kp_driver_program' type-id='707c9c32' id='3d7df1f5'/>
    <typedef-decl name='kp_driver_queue' type-id='351c7e55' id='d4bc21e2'/>
    <typedef-decl name='kp_element_builder' type-id='3750c81e' id='a20a49a0'/>
    <typedef-decl name='kp_error' type-id='38a18523' id='97458176'/>
    <typedef-decl name='kp_event' type-id='105ed469' id='da50dfd8'/>
    <typedef-decl name='kp_figure' type-id='1eb9a55b' id='bb0aa4c0'/>
    <typedef-decl name='kp_flow' type-id='2a2a8fb7' id='1de466d8'/>
    <typedef-decl name='kp_frontend' type-id='836cd807' id='eec81a44'/>
    <typedef-decl name='kp_host_runner' type-id='9c5827e8' id='904d58bd'/>
    <typedef-decl name='kp_inventory' type-id='b1f70b95' id='a9ca39b4'/>
    <typedef-decl name='kp_ir' type-id='68e1540c' id='374a570b'/>
    <typedef-decl name='kp_kernel' type-id='0476ff52' id='15839e55'/>
    <typedef-decl name='kp_kernel_info' type-id='6232a0d3' id='b9d047fe'/>
    <typedef-decl name='kp_kind' type-id='8f92235e' id='bb925ef2'/>
    <typedef-decl name='kp_launch' type-id='e2a92874' id='d1af7963'/>
    <typedef-decl name='kp_launcher' type-id='589b6ca3' id='04b0cc00'/>
    <typedef-decl name='kp_library_entry' type-id='5108ecfd' id='3bb00830'/>
    <typedef-decl name='kp_location' type-id='9c313c2d' id='1ac14e97'/>
    <typedef-decl name='kp_map' type-id='451f808b' id='276aa7e6'/>
    <typedef-decl name='kp_matrix_shape' type-id='bee9dc0c' id='c2845f7f'/>
    <typedef-decl name='kp_module' type-id='07b58517' id='d4653598'/>
    <typedef-decl name='kp_module_options' type-id='19911ce6' id='4465b825'/>
    <typedef-decl name='kp_op' type-id='76e5e744' id='3d596b07'/>
    <typedef-decl name='kp_outcome' type-id='3ff5601b' id='ed7d41f4'/>
    <typedef-decl name='kp_parameter_info' type-id='ee1059a3' id='95f0507c'/>
    <typedef-decl name='kp_pass' type-id='b49f5b7e' id='9655dfc9'/>
    <typedef-decl name='kp_pass_info' type-id='e9aa0847' id='718a131a'/>
    <typedef-decl name='kp_pipeline' type-id='92460b05' id='6c38ef8e'/>
    <typedef-decl name='kp_plugin' type-id='a44d4830' id='66f25783'/>
    <typedef-decl name='kp_plugin_info' type-id='1809f6ad' id='66875fa8'/>
    <typedef-decl name='kp_printer' type-id='b82c546b' id='9b2609cc'/>
    <typedef-decl name='kp_queue' type-id='6e4d624a' id='aa55105f'/>
    <typedef-decl name='kp_ranges' type-id='d4212559' id='7abb2a42'/>
    <typedef-decl name='kp_region' type-id='1172ca33' id='9c3a91d4'/>
    <typedef-decl name='kp_run_options' type-id='29d32b01' id='e936ef60'/>
    <typedef-decl name='kp_setting_info' type-id='92ccd492' id='de2dd081'/>
    <typedef-decl name='kp_source' type-id='95673b9e' id='b5707695'/>
    <typedef-decl name='kp_span' type-id='c03a3c8f' id='69cb79f0'/>
    <typedef-decl name='kp_stage_info' type-id='49d3e5e4' id='0d19fc97'/>
    <typedef-decl name='kp_stage_report' type-id='effe24e2' id='3e52f43d'/>
    <typedef-decl name='kp_status' type-id='3ff5601b' id='77fade72'/>
    <typedef-decl name='kp_step' type-id='57f06fd9' id='0c99f392'/>
    <typedef-decl name='kp_store' type-id='6b4b6fb4' id='4b1776f1'/>
    <typedef-decl name='kp_target' type-id='94d13f3e' id='af7a6cd9'/>
    <typedef-decl name='kp_template_info' type-id='254fe09a' id='3830664b'/>
    <typedef-decl name='kp_text' type-id='682ef36c' id='6bf4b7c7'/>
    <typedef-decl name='kp_tracer' type-id='1b98ec79' id='75440491'/>
    <typedef-decl name='kp_type' type-id='9c313c2d' id='73fc32f8'/>
    <typedef-decl name='kp_uniformity' type-id='a44aa54b' id='60cd8274'/>
    <typedef-decl name='kp_use' type-id='f330e71a' id='e1fe52f3'/>
    <typedef-decl name='kp_value' type-id='5c039338' id='a1b3f921'/>
    <typedef-decl name='kp_variable_info' type-id='88ddd934' id='5efdf66d'/>
    <typedef-decl name='kp_visitor' type-id='3263eb49' id='fa33e9ca'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='192' id='c5bff621'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <pointer-type-def type-id='d5027220' size-in-bits='64' id='b7f2d5e6'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='80f4b756' const='yes' id='b99c00c9'/>
    <pointer-type-def type-id='b99c00c9' size-in-bits='64' id='13956559'/>
    <qualified-type-def type-id='9da381c4' const='yes' id='f07b7694'/>
    <pointer-type-def type-id='f07b7694' size-in-bits='64' id='505bed1a'/>
    <qualified-type-def type-id='25832b1f' const='yes' id='335e13af'/>
    <pointer-type-def type-id='335e13af' size-in-bits='64' id='6218ba5f'/>
    <qualified-type-def type-id='6218ba5f' const='yes' id='f8801c6c'/>
    <pointer-type-def type-id='f8801c6c' size-in-bits='64' id='77ac8232'/>
    <qualified-type-def type-id='542c20f9' const='yes' id='245fd569'/>
    <pointer-type-def type-id='245fd569' size-in-bits='64' id='85dcb879'/>
    <qualified-type-def type-id='4e8594b8' const='yes' id='c4f21f88'/>
    <pointer-type-def type-id='c4f21f88' size-in-bits='64' id='ab27cc06'/>
    <qualified-type-def type-id='ab27cc06' const='yes' id='e6f7f2b9'/>
    <pointer-type-def type-id='e6f7f2b9' size-in-bits='64' id='2b52dd69'/>
    <pointer-type-def type-id='ab27cc06' size-in-bits='64' id='9ba66944'/>
    <qualified-type-def type-id='9a34a33e' const='yes' id='3a1ba76e'/>
    <pointer-type-def type-id='3a1ba76e' size-in-bits='64' id='bd88500c'/>
    <qualified-type-def type-id='9146c4ea' const='yes' id='d07ff45a'/>
    <pointer-type-def type-id='d07ff45a' size-in-bits='64' id='a96dcc50'/>
    <qualified-type-def type-id='15ee4ed0' const='yes' id='e435eac0'/>
    <pointer-type-def type-id='e435eac0' size-in-bits='64' id='2ae0ce5e'/>
    <qualified-type-def type-id='093e968a' const='yes' id='3afc5bfa'/>
    <pointer-type-def type-id='3afc5bfa' size-in-bits='64' id='ab448870'/>
    <qualified-type-def type-id='1afcebba' const='yes' id='f861118a'/>
    <pointer-type-def type-id='f861118a' size-in-bits='64' id='a0cebee0'/>
    <qualified-type-def type-id='bb7484ab' const='yes' id='14f91c3b'/>
    <pointer-type-def type-id='14f91c3b' size-in-bits='64' id='15272ec3'/>
    <qualified-type-def type-id='15272ec3' const='yes' id='599f3558'/>
    <pointer-type-def type-id='599f3558' size-in-bits='64' id='87a12276'/>
    <pointer-type-def type-id='87a12276' size-in-bits='64' id='dea916d4'/>
    <qualified-type-def type-id='b9614a52' const='yes' id='926b6ca2'/>
    <pointer-type-def type-id='926b6ca2' size-in-bits='64' id='071bda18'/>
    <qualified-type-def type-id='97458176' const='yes' id='c96be366'/>
    <pointer-type-def type-id='c96be366' size-in-bits='64' id='60d6d0a4'/>
    <qualified-type-def type-id='bb0aa4c0' const='yes' id='ee339770'/>
    <pointer-type-def type-id='ee339770' size-in-bits='64' id='553742ae'/>
    <qualified-type-def type-id='553742ae' const='yes' id='e37e1b21'/>
    <pointer-type-def type-id='e37e1b21' size-in-bits='64' id='2a849251'/>
    <qualified-type-def type-id='eec81a44' const='yes' id='1ad4de34'/>
    <pointer-type-def type-id='1ad4de34' size-in-bits='64' id='5b19a93a'/>
    <qualified-type-def type-id='5b19a93a' const='yes' id='88d41005'/>
    <pointer-type-def type-id='88d41005' size-in-bits='64' id='94d579fd'/>
    <qualified-type-def type-id='904d58bd' const='yes' id='71bf1d8d'/>
    <pointer-type-def type-id='71bf1d8d' size-in-bits='64' id='b6dbade5'/>
    <qualified-type-def type-id='a9ca39b4' const='yes' id='b86af944'/>
    <pointer-type-def type-id='b86af944' size-in-bits='64' id='be66a82a'/>
    <qualified-type-def type-id='374a570b' const='yes' id='628687db'/>
    <pointer-type-def type-id='628687db' size-in-bits='64' id='0ac80063'/>
    <qualified-type-def type-id='15839e55' const='yes' id='19743fe5'/>
    <pointer-type-def type-id='19743fe5' size-in-bits='64' id='e10072dd'/>
    <qualified-type-def type-id='b9d047fe' const='yes' id='4476ad0e'/>
    <pointer-type-def type-id='4476ad0e' size-in-bits='64' id='ead28fac'/>
    <qualified-type-def type-id='d1af7963' const='yes' id='5ca132b3'/>
    <pointer-type-def type-id='5ca132b3' size-in-bits='64' id='6ac2a6db'/>
    <qualified-type-def type-id='04b0cc00' const='yes' id='a80354b0'/>
    <pointer-type-def type-id='a80354b0' size-in-bits='64' id='173e2e6e'/>
    <qualified-type-def type-id='3bb00830' const='yes' id='407a8f60'/>
    <pointer-type-def type-id='407a8f60' size-in-bits='64' id='caef917e'/>
    <qualified-type-def type-id='caef917e' const='yes' id='8ca88371'/>
    <pointer-type-def type-id='8ca88371' size-in-bits='64' id='c846c841'/>
    <pointer-type-def type-id='c846c841' size-in-bits='64' id='b26d8071'/>
    <pointer-type-def type-id='caef917e' size-in-bits='64' id='cb21c73c'/>
    <qualified-type-def type-id='276aa7e6' const='yes' id='677a3556'/>
    <pointer-type-def type-id='677a3556' size-in-bits='64' id='61623234'/>
    <qualified-type-def type-id='c2845f7f' const='yes' id='d10e70ef'/>
    <pointer-type-def type-id='d10e70ef' size-in-bits='64' id='debb861f'/>
    <qualified-type-def type-id='debb861f' const='yes' id='1e48f3ac'/>
    <pointer-type-def type-id='1e48f3ac' size-in-bits='64' id='32d75bf2'/>
    <qualified-type-def type-id='d4653598' const='yes' id='1a326568'/>
    <pointer-type-def type-id='1a326568' size-in-bits='64' id='7f5566e6'/>
    <qualified-type-def type-id='4465b825' const='yes' id='1beea2b5'/>
    <pointer-type-def type-id='1beea2b5' size-in-bits='64' id='97aa004d'/>
    <qualified-type-def type-id='3d596b07' const='yes' id='68959bd7'/>
    <pointer-type-def type-id='68959bd7' size-in-bits='64' id='a0848f47'/>
    <qualified-type-def type-id='95f0507c' const='yes' id='40b7a74c'/>
    <pointer-type-def type-id='40b7a74c' size-in-bits='64' id='471c8592'/>
    <qualified-type-def type-id='471c8592' const='yes' id='0b25e01d'/>
    <pointer-type-def type-id='0b25e01d' size-in-bits='64' id='c39ff695'/>
    <qualified-type-def type-id='9655dfc9' const='yes' id='97f22259'/>
    <pointer-type-def type-id='97f22259' size-in-bits='64' id='a52c3b09'/>
    <qualified-type-def type-id='a52c3b09' const='yes' id='ebd41826'/>
    <pointer-type-def type-id='ebd41826' size-in-bits='64' id='4ae1dae4'/>
    <qualified-type-def type-id='718a131a' const='yes' id='e42b6a6a'/>
    <pointer-type-def type-id='e42b6a6a' size-in-bits='64' id='705842c0'/>
    <qualified-type-def type-id='705842c0' const='yes' id='3ad8ae93'/>
    <pointer-type-def type-id='3ad8ae93' size-in-bits='64' id='5c1b0d3b'/>
    <qualified-type-def type-id='6c38ef8e' const='yes' id='0c13bf3e'/>
    <pointer-type-def type-id='0c13bf3e' size-in-bits='64' id='1715cc7c'/>
    <qualified-type-def type-id='66f25783' const='yes' id='8a56e373'/>
    <pointer-type-def type-id='8a56e373' size-in-bits='64' id='1fc7e51b'/>
    <qualified-type-def type-id='66875fa8' const='yes' id='cd353d98'/>
    <pointer-type-def type-id='cd353d98' size-in-bits='64' id='bcd01f36'/>
    <qualified-type-def type-id='bcd01f36' const='yes' id='d11efe29'/>
    <pointer-type-def type-id='d11efe29' size-in-bits='64' id='36c9deb9'/>
    <qualified-type-def type-id='aa55105f' const='yes' id='d24960cf'/>
    <pointer-type-def type-id='d24960cf' size-in-bits='64' id='ee83887f'/>
    <qualified-type-def type-id='7abb2a42' const='yes' id='c39d43b2'/>
    <pointer-type-def type-id='c39d43b2' size-in-bits='64' id='88916848'/>
    <qualified-type-def type-id='9c3a91d4' const='yes' id='d8690024'/>
    <pointer-type-def type-id='d8690024' size-in-bits='64' id='bb4b160a'/>
    <qualified-type-def type-id='e936ef60' const='yes' id='3e93a4b0'/>
    <pointer-type-def type-id='3e93a4b0' size-in-bits='64' id='1c6c1e6e'/>
    <qualified-type-def type-id='de2dd081' const='yes' id='aac56971'/>
    <pointer-type-def type-id='aac56971' size-in-bits='64' id='2fc4da41'/>
    <qualified-type-def type-id='2fc4da41' const='yes' id='87432b1e'/>
    <pointer-type-def type-id='87432b1e' size-in-bits='64' id='22bd02dc'/>
    <qualified-type-def type-id='b5707695' const='yes' id='5cd94d65'/>
    <pointer-type-def type-id='5cd94d65' size-in-bits='64' id='7914b35d'/>
    <qualified-type-def type-id='69cb79f0' const='yes' id='976f87a0'/>
    <pointer-type-def type-id='976f87a0' size-in-bits='64' id='ee925e3e'/>
    <qualified-type-def type-id='0d19fc97' const='yes' id='6412b6e7'/>
    <pointer-type-def type-id='6412b6e7' size-in-bits='64' id='5675c4b7'/>
    <qualified-type-def type-id='3e52f43d' const='yes' id='346471cd'/>
    <pointer-type-def type-id='346471cd' size-in-bits='64' id='611f4ea5'/>
    <qualified-type-def type-id='0c99f392' const='yes' id='572466e2'/>
    <pointer-type-def type-id='572466e2' size-in-bits='64' id='f64dccd8'/>
    <qualified-type-def type-id='af7a6cd9' const='yes' id='5f3c1d69'/>
    <pointer-type-def type-id='5f3c1d69' size-in-bits='64' id='2ea21079'/>
    <pointer-type-def type-id='2ea21079' size-in-bits='64' id='bc1fb2a9'/>
    <qualified-type-def type-id='3830664b' const='yes' id='29b4c71b'/>
    <pointer-type-def type-id='29b4c71b' size-in-bits='64' id='d8959223'/>
    <qualified-type-def type-id='6bf4b7c7' const='yes' id='5442b257'/>
    <pointer-type-def type-id='5442b257' size-in-bits='64' id='21fefac7'/>
    <qualified-type-def type-id='60cd8274' const='yes' id='aab513a4'/>
    <pointer-type-def type-id='aab513a4' size-in-bits='64' id='490dc88a'/>
    <qualified-type-def type-id='e1fe52f3' const='yes' id='df33c943'/>
    <pointer-type-def type-id='df33c943' size-in-bits='64' id='c786104b'/>
    <qualified-type-def type-id='a1b3f921' const='yes' id='2b70b9b1'/>
    <pointer-type-def type-id='2b70b9b1' size-in-bits='64' id='fd742f01'/>
    <qualified-type-def type-id='5efdf66d' const='yes' id='ebdee4dd'/>
    <pointer-type-def type-id='ebdee4dd' size-in-bits='64' id='46e270d5'/>
    <pointer-type-def type-id='46e270d5' size-in-bits='64' id='9577e16d'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='9c313c2d' const='yes' id='c3b7ba7d'/>
    <pointer-type-def type-id='c3b7ba7d' size-in-bits='64' id='713a56f5'/>
    <pointer-type-def type-id='3ff5601b' size-in-bits='64' id='4aafb922'/>
    <pointer-type-def type-id='9da381c4' size-in-bits='64' id='cb785ebf'/>
    <pointer-type-def type-id='92c63cef' size-in-bits='64' id='692014e0'/>
    <pointer-type-def type-id='542c20f9' size-in-bits='64' id='24a21a6c'/>
    <pointer-type-def type-id='9146c4ea' size-in-bits='64' id='6b34f129'/>
    <pointer-type-def type-id='6b34f129' size-in-bits='64' id='c75767b9'/>
    <pointer-type-def type-id='b4e7d907' size-in-bits='64' id='5b5e5d18'/>
    <pointer-type-def type-id='0477f003' size-in-bits='64' id='c8812820'/>
    <pointer-type-def type-id='c8812820' size-in-bits='64' id='ad5207be'/>
    <pointer-type-def type-id='1afcebba' size-in-bits='64' id='efed83f9'/>
    <pointer-type-def type-id='efed83f9' size-in-bits='64' id='85e68529'/>
    <pointer-type-def type-id='60eaf44e' size-in-bits='64' id='8725ece1'/>
    <pointer-type-def type-id='8725ece1' size-in-bits='64' id='8bb3c391'/>
    <pointer-type-def type-id='0b4f4989' size-in-bits='64' id='9423fca2'/>
    <pointer-type-def type-id='9423fca2' size-in-bits='64' id='bca68a18'/>
    <pointer-type-def type-id='19e78d31' size-in-bits='64' id='442d4d24'/>
    <pointer-type-def type-id='442d4d24' size-in-bits='64' id='61504d0a'/>
    <pointer-type-def type-id='c7b7a41c' size-in-bits='64' id='0183b6cd'/>
    <pointer-type-def type-id='0183b6cd' size-in-bits='64' id='4958eda5'/>
    <pointer-type-def type-id='3d7df1f5' size-in-bits='64' id='987c6490'/>
    <pointer-type-def type-id='987c6490' size-in-bits='64' id='c5d290ce'/>
    <pointer-type-def type-id='d4bc21e2' size-in-bits='64' id='8e960515'/>
    <pointer-type-def type-id='8e960515' size-in-bits='64' id='b52a422d'/>
    <pointer-type-def type-id='a20a49a0' size-in-bits='64' id='283d74c1'/>
    <pointer-type-def type-id='97458176' size-in-bits='64' id='635e9cb3'/>
    <pointer-type-def type-id='635e9cb3' size-in-bits='64' id='06f084db'/>
    <pointer-type-def type-id='da50dfd8' size-in-bits='64' id='580d87e1'/>
    <pointer-type-def type-id='580d87e1' size-in-bits='64' id='684cc491'/>
    <pointer-type-def type-id='1de466d8' size-in-bits='64' id='70518a4f'/>
    <pointer-type-def type-id='374a570b' size-in-bits='64' id='36f7774a'/>
    <pointer-type-def type-id='36f7774a' size-in-bits='64' id='e790ec20'/>
    <pointer-type-def type-id='15839e55' size-in-bits='64' id='56553000'/>
    <pointer-type-def type-id='56553000' size-in-bits='64' id='121ad21e'/>
    <pointer-type-def type-id='d1af7963' size-in-bits='64' id='a29e9352'/>
    <pointer-type-def type-id='276aa7e6' size-in-bits='64' id='416c4e7b'/>
    <pointer-type-def type-id='d4653598' size-in-bits='64' id='a473345f'/>
    <pointer-type-def type-id='a473345f' size-in-bits='64' id='565b942f'/>
    <pointer-type-def type-id='3d596b07' size-in-bits='64' id='b2563b22'/>
    <pointer-type-def type-id='6c38ef8e' size-in-bits='64' id='2271bba5'/>
    <pointer-type-def type-id='2271bba5' size-in-bits='64' id='c80a421d'/>
    <pointer-type-def type-id='9b2609cc' size-in-bits='64' id='6001c46d'/>
    <pointer-type-def type-id='aa55105f' size-in-bits='64' id='3b004938'/>
    <pointer-type-def type-id='3b004938' size-in-bits='64' id='f3730756'/>
    <pointer-type-def type-id='9c3a91d4' size-in-bits='64' id='9a407d93'/>
    <pointer-type-def type-id='b9d50a67' size-in-bits='64' id='69f77faf'/>
    <pointer-type-def type-id='0c99f392' size-in-bits='64' id='4740aad1'/>
    <pointer-type-def type-id='4b1776f1' size-in-bits='64' id='0b0a3ae2'/>
    <pointer-type-def type-id='6bf4b7c7' size-in-bits='64' id='fcb279aa'/>
    <qualified-type-def type-id='fcb279aa' const='yes' id='c410acf5'/>
    <pointer-type-def type-id='c410acf5' size-in-bits='64' id='8540230d'/>
    <pointer-type-def type-id='75440491' size-in-bits='64' id='8ed0cb0c'/>
    <pointer-type-def type-id='e1fe52f3' size-in-bits='64' id='cb4fbde8'/>
    <pointer-type-def type-id='a1b3f921' size-in-bits='64' id='22fd463e'/>
    <qualified-type-def type-id='22fd463e' const='yes' id='cb01a3b1'/>
    <pointer-type-def type-id='cb01a3b1' size-in-bits='64' id='2e948d01'/>
    <pointer-type-def type-id='22fd463e' size-in-bits='64' id='28b5517c'/>
    <pointer-type-def type-id='fa33e9ca' size-in-bits='64' id='b42afddb'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='3eaf9a00' size-in-bits='64' id='3a9c5bda'/>
    <pointer-type-def type-id='47b5ea1c' size-in-bits='64' id='84e83b46'/>
    <pointer-type-def type-id='68a433a9' size-in-bits='64' id='be393d75'/>
    <pointer-type-def type-id='8fee7ea4' size-in-bits='64' id='b910a03e'/>
    <pointer-type-def type-id='12fc65a6' size-in-bits='64' id='0db4d660'/>
    <pointer-type-def type-id='a3eff37a' size-in-bits='64' id='de091d8c'/>
    <pointer-type-def type-id='7cb3e914' size-in-bits='64' id='432c2f5e'/>
    <pointer-type-def type-id='df37018e' size-in-bits='64' id='165e2c08'/>
    <pointer-type-def type-id='23e6f118' size-in-bits='64' id='0b72c132'/>
    <pointer-type-def type-id='b112f951' size-in-bits='64' id='ba13ce5d'/>
    <pointer-type-def type-id='522a4239' size-in-bits='64' id='ba7dabc5'/>
    <pointer-type-def type-id='ac493039' size-in-bits='64' id='c17e3d0d'/>
    <pointer-type-def type-id='bfc8b94d' size-in-bits='64' id='dd391729'/>
    <pointer-type-def type-id='8fc34bb6' size-in-bits='64' id='1a81cfd0'/>
    <pointer-type-def type-id='6b735ef8' size-in-bits='64' id='763b9c2a'/>
    <pointer-type-def type-id='23156fe0' size-in-bits='64' id='7e99b2e2'/>
    <pointer-type-def type-id='01bcfc39' size-in-bits='64' id='7228e49d'/>
    <pointer-type-def type-id='c3d9a0f7' size-in-bits='64' id='55f4df8b'/>
    <pointer-type-def type-id='1e998f59' size-in-bits='64' id='1a0a2005'/>
    <pointer-type-def type-id='0f558c8e' size-in-bits='64' id='14c43380'/>
    <pointer-type-def type-id='b1fe005a' size-in-bits='64' id='36b7243c'/>
    <pointer-type-def type-id='b142171a' size-in-bits='64' id='3c7ea864'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='a11f1a3c' size-in-bits='64' id='7a6423c6'/>
    <pointer-type-def type-id='987d78ba' size-in-bits='64' id='2ba99754'/>
    <pointer-type-def type-id='5c77d843' size-in-bits='64' id='400df18f'/>
    <pointer-type-def type-id='6a91adf9' size-in-bits='64' id='9baecb25'/>
    <pointer-type-def type-id='d3be2e04' size-in-bits='64' id='352c5df6'/>
    <pointer-type-def type-id='7a6cd470' size-in-bits='64' id='b9af6db2'/>
    <pointer-type-def type-id='7e6e25e5' size-in-bits='64' id='606660a1'/>
    <pointer-type-def type-id='ffbe3609' size-in-bits='64' id='e936875d'/>
    <pointer-type-def type-id='22995a7a' size-in-bits='64' id='cd12a2ec'/>
    <pointer-type-def type-id='d4222ff7' size-in-bits='64' id='c31a2b5b'/>
    <pointer-type-def type-id='e69c1394' size-in-bits='64' id='4a84e7de'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <class-decl name='kp_arena' is-struct='yes' visibility='default' is-declaration-only='yes' id='29d45082'/>
    <class-decl name='kp_attributes' is-struct='yes' visibility='default' is-declaration-only='yes' id='f3249c96'/>
    <class-decl name='kp_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='c566b331'/>
    <class-decl name='kp_builder' is-struct='yes' visibility='default' is-declaration-only='yes' id='cc65eb2a'/>
    <class-decl name='kp_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='50f70582'/>
    <class-decl name='kp_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='90cf3e91'/>
    <class-decl name='kp_driver' is-struct='yes' visibility='default' is-declaration-only='yes' id='94c79999'/>
    <class-decl name='kp_driver_device' is-struct='yes' visibility='default' is-declaration-only='yes' id='e9157b94'/>
    <class-decl name='kp_driver_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e03da4e'/>
    <class-decl name='kp_driver_memory' is-struct='yes' visibility='default' is-declaration-only='yes' id='272eb6fd'/>
    <class-decl name='kp_driver_program' is-struct='yes' visibility='default' is-declaration-only='yes' id='707c9c32'/>
    <class-decl name='kp_driver_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='351c7e55'/>
    <class-decl name='kp_error' is-struct='yes' visibility='default' is-declaration-only='yes' id='38a18523'/>
    <class-decl name='kp_event' is-struct='yes' visibility='default' is-declaration-only='yes' id='105ed469'/>
    <class-decl name='kp_flow' is-struct='yes' visibility='default' is-declaration-only='yes' id='2a2a8fb7'/>
    <class-decl name='kp_ir' is-struct='yes' visibility='default' is-declaration-only='yes' id='68e1540c'/>
    <class-decl name='kp_kernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='0476ff52'/>
    <class-decl name='kp_map' is-struct='yes' visibility='default' is-declaration-only='yes' id='451f808b'/>
    <class-decl name='kp_module' is-struct='yes' visibility='default' is-declaration-only='yes' id='07b58517'/>
    <class-decl name='kp_op' is-struct='yes' visibility='default' is-declaration-only='yes' id='76e5e744'/>
    <class-decl name='kp_pipeline' is-struct='yes' visibility='default' is-declaration-only='yes' id='92460b05'/>
    <class-decl name='kp_queue' is-struct='yes' visibility='default' is-declaration-only='yes' id='6e4d624a'/>
    <class-decl name='kp_ranges' is-struct='yes' visibility='default' is-declaration-only='yes' id='d4212559'/>
    <class-decl name='kp_region' is-struct='yes' visibility='default' is-declaration-only='yes' id='1172ca33'/>
    <class-decl name='kp_source_cache' is-struct='yes' visibility='default' is-declaration-only='yes' id='b9d50a67'/>
    <class-decl name='kp_step' is-struct='yes' visibility='default' is-declaration-only='yes' id='57f06fd9'/>
    <class-decl name='kp_store' is-struct='yes' visibility='default' is-declaration-only='yes' id='6b4b6fb4'/>
    <class-decl name='kp_text' is-struct='yes' visibility='default' is-declaration-only='yes' id='682ef36c'/>
    <class-decl name='kp_uniformity' is-struct='yes' visibility='default' is-declaration-only='yes' id='a44aa54b'/>
    <class-decl name='kp_use' is-struct='yes' visibility='default' is-declaration-only='yes' id='f330e71a'/>
    <class-decl name='kp_value' is-struct='yes' visibility='default' is-declaration-only='yes' id='5c039338'/>
    <type-decl name='variadic parameter type' id='2c1145c5'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='kp_builder_create' mangled-name='kp_builder_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_create'>
      <parameter type-id='36f7774a'/>
      <return type-id='5b5e5d18'/>
    </function-decl>
    <function-decl name='kp_builder_before' mangled-name='kp_builder_before' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_before'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='b2563b22'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_builder_after' mangled-name='kp_builder_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_after'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='b2563b22'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_builder_at_start' mangled-name='kp_builder_at_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_at_start'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='9a407d93'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_builder_at_end' mangled-name='kp_builder_at_end' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_at_end'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='9a407d93'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_builder_set_location' mangled-name='kp_builder_set_location' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_builder_set_location'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='1ac14e97'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_build_op' mangled-name='kp_build_op' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_op'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_value' mangled-name='kp_build_value' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_value'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_move' mangled-name='kp_build_move' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_move'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='b2563b22'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_build_clone' mangled-name='kp_build_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_clone'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='a0848f47'/>
      <parameter type-id='416c4e7b'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_int' mangled-name='kp_build_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_int'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_float' mangled-name='kp_build_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_float'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='a0eb0f08'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_zero' mangled-name='kp_build_zero' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_zero'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_undefined' mangled-name='kp_build_undefined' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_undefined'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_unary' mangled-name='kp_build_unary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_unary'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_binary' mangled-name='kp_build_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_binary'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_binary_int' mangled-name='kp_build_binary_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_binary_int'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_cast' mangled-name='kp_build_cast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_cast'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_resize' mangled-name='kp_build_resize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_resize'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='c894953d'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_compare' mangled-name='kp_build_compare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_compare'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_compare_int' mangled-name='kp_build_compare_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_compare_int'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_not' mangled-name='kp_build_not' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_not'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_select' mangled-name='kp_build_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_select'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_address' mangled-name='kp_build_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_address'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_offset' mangled-name='kp_build_offset' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_offset'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='9da381c4'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_load' mangled-name='kp_build_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_load'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_store' mangled-name='kp_build_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_store'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_private' mangled-name='kp_build_private' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_private'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_word_address' mangled-name='kp_build_word_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_word_address'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='28b5517c'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_atomic_update' mangled-name='kp_build_atomic_update' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_atomic_update'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_op_expand_atomic' mangled-name='kp_op_expand_atomic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_expand_atomic'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_build_broadcast' mangled-name='kp_build_broadcast' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_broadcast'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_extract' mangled-name='kp_build_extract' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_extract'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_shuffle' mangled-name='kp_build_shuffle' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_shuffle'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='505bed1a'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_if' mangled-name='kp_build_if' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_if'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_for' mangled-name='kp_build_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_for'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_while' mangled-name='kp_build_while' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_while'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_condition' mangled-name='kp_build_condition' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_condition'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_yield' mangled-name='kp_build_yield' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_yield'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_when' mangled-name='kp_build_when' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_when'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_function' mangled-name='kp_build_function' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_function'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='80f4b756'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_call' mangled-name='kp_build_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_call'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='a0848f47'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_return' mangled-name='kp_build_return' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_return'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_global' mangled-name='kp_build_global' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_global'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_address_of' mangled-name='kp_build_address_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_address_of'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='a0848f47'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_module_ir' mangled-name='kp_module_ir' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_ir'>
      <parameter type-id='7f5566e6'/>
      <return type-id='0ac80063'/>
    </function-decl>
    <function-decl name='kp_module_quote' mangled-name='kp_module_quote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_quote'>
      <parameter type-id='7f5566e6'/>
      <parameter type-id='06f084db'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_kernel_from_stage' mangled-name='kp_kernel_from_stage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_from_stage'>
      <parameter type-id='e10072dd'/>
      <parameter type-id='0ac80063'/>
      <parameter type-id='2ea21079'/>
      <parameter type-id='121ad21e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_kernel_module' mangled-name='kp_kernel_module' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_module'>
      <parameter type-id='e10072dd'/>
      <return type-id='a473345f'/>
    </function-decl>
    <function-decl name='kp_module_compile' mangled-name='kp_module_compile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_compile'>
      <parameter type-id='a473345f'/>
      <parameter type-id='2ae0ce5e'/>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_module_bundle_version' mangled-name='kp_module_bundle_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_bundle_version'>
      <parameter type-id='7f5566e6'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_module_binary' mangled-name='kp_module_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_binary'>
      <parameter type-id='7f5566e6'/>
      <parameter type-id='8f92235e'/>
      <return type-id='bd88500c'/>
    </function-decl>
    <function-decl name='kp_flow_create' mangled-name='kp_flow_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_create'>
      <parameter type-id='b2563b22'/>
      <return type-id='70518a4f'/>
    </function-decl>
    <function-decl name='kp_flow_add_block' mangled-name='kp_flow_add_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_add_block'>
      <parameter type-id='70518a4f'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_flow_add_edge' mangled-name='kp_flow_add_edge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_add_edge'>
      <parameter type-id='70518a4f'/>
      <parameter type-id='9a407d93'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='9a407d93'/>
      <parameter type-id='2e948d01'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_flow_add_return' mangled-name='kp_flow_add_return' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_add_return'>
      <parameter type-id='70518a4f'/>
      <parameter type-id='9a407d93'/>
      <parameter type-id='2e948d01'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_flow_finish' mangled-name='kp_flow_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_finish'>
      <parameter type-id='70518a4f'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_flow_free' mangled-name='kp_flow_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_flow_free'>
      <parameter type-id='70518a4f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_context_inventory' mangled-name='kp_context_inventory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_context_inventory'>
      <parameter type-id='c8812820'/>
      <return type-id='be66a82a'/>
    </function-decl>
    <function-decl name='kp_context_examine_plugin' mangled-name='kp_context_examine_plugin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_context_examine_plugin'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <return type-id='bcd01f36'/>
    </function-decl>
    <function-decl name='kp_context_backend' mangled-name='kp_context_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_context_backend'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9ba66944'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_type_int' mangled-name='kp_type_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_int'>
      <parameter type-id='8f92235e'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_pointer' mangled-name='kp_type_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_pointer'>
      <parameter type-id='8f92235e'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_vector' mangled-name='kp_type_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_vector'>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_element' mangled-name='kp_type_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_element'>
      <parameter type-id='73fc32f8'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_lanes' mangled-name='kp_type_lanes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_lanes'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_type_is_int' mangled-name='kp_type_is_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_is_int'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_type_is_float' mangled-name='kp_type_is_float' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_is_float'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_type_is_pointer' mangled-name='kp_type_is_pointer' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_is_pointer'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_type_bits' mangled-name='kp_type_bits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_bits'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_type_space' mangled-name='kp_type_space' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_space'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_type_bytes' mangled-name='kp_type_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_bytes'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_ir_create' mangled-name='kp_ir_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_create'>
      <return type-id='36f7774a'/>
    </function-decl>
    <function-decl name='kp_ir_clone' mangled-name='kp_ir_clone' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_clone'>
      <parameter type-id='0ac80063'/>
      <return type-id='36f7774a'/>
    </function-decl>
    <function-decl name='kp_ir_free' mangled-name='kp_ir_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_free'>
      <parameter type-id='36f7774a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_ir_body' mangled-name='kp_ir_body' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_body'>
      <parameter type-id='0ac80063'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_ir_find' mangled-name='kp_ir_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_find'>
      <parameter type-id='0ac80063'/>
      <parameter type-id='80f4b756'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_ir_value_limit' mangled-name='kp_ir_value_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_value_limit'>
      <parameter type-id='0ac80063'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_ir_verify' mangled-name='kp_ir_verify' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_verify'>
      <parameter type-id='0ac80063'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_ir_print' mangled-name='kp_ir_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_print'>
      <parameter type-id='0ac80063'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='fcb279aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_type_print' mangled-name='kp_type_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_print'>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='fcb279aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_ir_parse' mangled-name='kp_ir_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_ir_parse'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='e790ec20'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_location_make' mangled-name='kp_location_make' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_location_make'>
      <parameter type-id='36f7774a'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='1ac14e97'/>
    </function-decl>
    <function-decl name='kp_location_file' mangled-name='kp_location_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_location_file'>
      <parameter type-id='0ac80063'/>
      <parameter type-id='1ac14e97'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_location_line' mangled-name='kp_location_line' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_location_line'>
      <parameter type-id='1ac14e97'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_location_column' mangled-name='kp_location_column' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_location_column'>
      <parameter type-id='1ac14e97'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_kind_named' mangled-name='kp_kind_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kind_named'>
      <parameter type-id='80f4b756'/>
      <return type-id='bb925ef2'/>
    </function-decl>
    <function-decl name='kp_kind_name' mangled-name='kp_kind_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kind_name'>
      <parameter type-id='bb925ef2'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_kind_limit' mangled-name='kp_kind_limit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kind_limit'>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_region_owner' mangled-name='kp_region_owner' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_owner'>
      <parameter type-id='bb4b160a'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_region_first' mangled-name='kp_region_first' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_first'>
      <parameter type-id='bb4b160a'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_region_last' mangled-name='kp_region_last' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_last'>
      <parameter type-id='bb4b160a'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_region_argument_count' mangled-name='kp_region_argument_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_argument_count'>
      <parameter type-id='bb4b160a'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_region_argument' mangled-name='kp_region_argument' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_argument'>
      <parameter type-id='bb4b160a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_region_add_argument' mangled-name='kp_region_add_argument' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_add_argument'>
      <parameter type-id='9a407d93'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_region_remove_argument' mangled-name='kp_region_remove_argument' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_remove_argument'>
      <parameter type-id='9a407d93'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_region_walk' mangled-name='kp_region_walk' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_region_walk'>
      <parameter type-id='9a407d93'/>
      <parameter type-id='b42afddb'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_op_kind' mangled-name='kp_op_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_kind'>
      <parameter type-id='a0848f47'/>
      <return type-id='bb925ef2'/>
    </function-decl>
    <function-decl name='kp_op_name' mangled-name='kp_op_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_name'>
      <parameter type-id='a0848f47'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_op_is' mangled-name='kp_op_is' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_is'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_op_ir' mangled-name='kp_op_ir' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_ir'>
      <parameter type-id='a0848f47'/>
      <return type-id='36f7774a'/>
    </function-decl>
    <function-decl name='kp_op_parent' mangled-name='kp_op_parent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_parent'>
      <parameter type-id='a0848f47'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_op_next' mangled-name='kp_op_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_next'>
      <parameter type-id='a0848f47'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_op_previous' mangled-name='kp_op_previous' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_previous'>
      <parameter type-id='a0848f47'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_op_location' mangled-name='kp_op_location' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_location'>
      <parameter type-id='a0848f47'/>
      <return type-id='1ac14e97'/>
    </function-decl>
    <function-decl name='kp_op_flags' mangled-name='kp_op_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_flags'>
      <parameter type-id='a0848f47'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_op_set_flags' mangled-name='kp_op_set_flags' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_set_flags'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_immediate' mangled-name='kp_op_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_immediate'>
      <parameter type-id='a0848f47'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_op_set_immediate' mangled-name='kp_op_set_immediate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_set_immediate'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_symbol' mangled-name='kp_op_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_symbol'>
      <parameter type-id='a0848f47'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_op_set_symbol' mangled-name='kp_op_set_symbol' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_set_symbol'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_attributes' mangled-name='kp_op_attributes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_attributes'>
      <parameter type-id='a0848f47'/>
      <return type-id='24a21a6c'/>
    </function-decl>
    <function-decl name='kp_op_effects' mangled-name='kp_op_effects' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_effects'>
      <parameter type-id='a0848f47'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_op_operand_count' mangled-name='kp_op_operand_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_operand_count'>
      <parameter type-id='a0848f47'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_op_operand' mangled-name='kp_op_operand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_operand'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_op_set_operand' mangled-name='kp_op_set_operand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_set_operand'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_add_operand' mangled-name='kp_op_add_operand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_add_operand'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='22fd463e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_remove_operand' mangled-name='kp_op_remove_operand' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_remove_operand'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_result_count' mangled-name='kp_op_result_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_result_count'>
      <parameter type-id='a0848f47'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_op_result' mangled-name='kp_op_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_result'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_op_add_result' mangled-name='kp_op_add_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_add_result'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_op_remove_result' mangled-name='kp_op_remove_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_remove_result'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_region_count' mangled-name='kp_op_region_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_region_count'>
      <parameter type-id='a0848f47'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_op_region' mangled-name='kp_op_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_region'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='8f92235e'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_op_add_region' mangled-name='kp_op_add_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_add_region'>
      <parameter type-id='b2563b22'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_op_evaluate' mangled-name='kp_op_evaluate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_evaluate'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='713a56f5'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_op_contains' mangled-name='kp_op_contains' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_contains'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='a0848f47'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_op_erase' mangled-name='kp_op_erase' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_erase'>
      <parameter type-id='b2563b22'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_replace' mangled-name='kp_op_replace' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_replace'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='22fd463e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_op_fail' mangled-name='kp_op_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_fail'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='06f084db'/>
      <parameter type-id='77fade72'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_op_is_kernel' mangled-name='kp_op_is_kernel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_is_kernel'>
      <parameter type-id='a0848f47'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_op_is_program' mangled-name='kp_op_is_program' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_op_is_program'>
      <parameter type-id='a0848f47'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_kernel_fixed_block' mangled-name='kp_kernel_fixed_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_fixed_block'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='90421557'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_value_type' mangled-name='kp_value_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_type'>
      <parameter type-id='fd742f01'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_value_set_type' mangled-name='kp_value_set_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_set_type'>
      <parameter type-id='22fd463e'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_value_id' mangled-name='kp_value_id' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_id'>
      <parameter type-id='fd742f01'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_value_op' mangled-name='kp_value_op' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_op'>
      <parameter type-id='fd742f01'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_value_region' mangled-name='kp_value_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_region'>
      <parameter type-id='fd742f01'/>
      <return type-id='9a407d93'/>
    </function-decl>
    <function-decl name='kp_value_index' mangled-name='kp_value_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_index'>
      <parameter type-id='fd742f01'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_value_attributes' mangled-name='kp_value_attributes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_attributes'>
      <parameter type-id='fd742f01'/>
      <return type-id='24a21a6c'/>
    </function-decl>
    <function-decl name='kp_value_as_uint' mangled-name='kp_value_as_uint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_as_uint'>
      <parameter type-id='fd742f01'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_value_as_int' mangled-name='kp_value_as_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_as_int'>
      <parameter type-id='fd742f01'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_value_replace_uses' mangled-name='kp_value_replace_uses' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_replace_uses'>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_value_first_use' mangled-name='kp_value_first_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_value_first_use'>
      <parameter type-id='fd742f01'/>
      <return type-id='cb4fbde8'/>
    </function-decl>
    <function-decl name='kp_use_next' mangled-name='kp_use_next' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_use_next'>
      <parameter type-id='c786104b'/>
      <return type-id='cb4fbde8'/>
    </function-decl>
    <function-decl name='kp_use_op' mangled-name='kp_use_op' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_use_op'>
      <parameter type-id='c786104b'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_use_index' mangled-name='kp_use_index' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_use_index'>
      <parameter type-id='c786104b'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_attribute_name' mangled-name='kp_attribute_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_name'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_attribute_form' mangled-name='kp_attribute_form' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_form'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_attribute_has' mangled-name='kp_attribute_has' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_has'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_attribute_int' mangled-name='kp_attribute_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_int'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='9da381c4'/>
    </function-decl>
    <function-decl name='kp_attribute_ints' mangled-name='kp_attribute_ints' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_ints'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='78c01427'/>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='kp_attribute_bytes' mangled-name='kp_attribute_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_bytes'>
      <parameter type-id='85dcb879'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='78c01427'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_attribute_set_unit' mangled-name='kp_attribute_set_unit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_set_unit'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attribute_set_int' mangled-name='kp_attribute_set_int' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_set_int'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9da381c4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attribute_set_ints' mangled-name='kp_attribute_set_ints' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_set_ints'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='505bed1a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attribute_set_bytes' mangled-name='kp_attribute_set_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_set_bytes'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attribute_set_string' mangled-name='kp_attribute_set_string' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_set_string'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attribute_remove' mangled-name='kp_attribute_remove' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attribute_remove'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_attributes_copy' mangled-name='kp_attributes_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_attributes_copy'>
      <parameter type-id='24a21a6c'/>
      <parameter type-id='85dcb879'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_version' mangled-name='kp_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_version'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_error_status' mangled-name='kp_error_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_status'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_error_message' mangled-name='kp_error_message' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_message'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_error_file' mangled-name='kp_error_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_file'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_error_line' mangled-name='kp_error_line' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_line'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_error_column' mangled-name='kp_error_column' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_column'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_error_text' mangled-name='kp_error_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_text'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_error_plugin' mangled-name='kp_error_plugin' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_plugin'>
      <parameter type-id='60d6d0a4'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_error_free' mangled-name='kp_error_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_free'>
      <parameter type-id='635e9cb3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_context_create' mangled-name='kp_context_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_context_create'>
      <parameter type-id='ab448870'/>
      <parameter type-id='ad5207be'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_context_release' mangled-name='kp_context_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_context_release'>
      <parameter type-id='c8812820'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_device_open' mangled-name='kp_device_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_device_open'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='85e68529'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_device_release' mangled-name='kp_device_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_device_release'>
      <parameter type-id='efed83f9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_device_describe' mangled-name='kp_device_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_device_describe'>
      <parameter type-id='a0cebee0'/>
      <return type-id='15272ec3'/>
    </function-decl>
    <function-decl name='kp_device_backend' mangled-name='kp_device_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_device_backend'>
      <parameter type-id='a0cebee0'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_device_free_memory' mangled-name='kp_device_free_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_device_free_memory'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_module_load_file' mangled-name='kp_module_load_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_load_file'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='97aa004d'/>
      <parameter type-id='565b942f'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_module_load_memory' mangled-name='kp_module_load_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_load_memory'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='97aa004d'/>
      <parameter type-id='565b942f'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_module_release' mangled-name='kp_module_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_release'>
      <parameter type-id='a473345f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_module_kernel_count' mangled-name='kp_module_kernel_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_kernel_count'>
      <parameter type-id='7f5566e6'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_module_kernel_name' mangled-name='kp_module_kernel_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_kernel_name'>
      <parameter type-id='7f5566e6'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_module_warning' mangled-name='kp_module_warning' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_warning'>
      <parameter type-id='7f5566e6'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_module_template' mangled-name='kp_module_template' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_template'>
      <parameter type-id='7f5566e6'/>
      <parameter type-id='8f92235e'/>
      <return type-id='d8959223'/>
    </function-decl>
    <function-decl name='kp_module_variable' mangled-name='kp_module_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_module_variable'>
      <parameter type-id='a473345f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='46e270d5'/>
    </function-decl>
    <function-decl name='kp_variable_find' mangled-name='kp_variable_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_variable_find'>
      <parameter type-id='a473345f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9577e16d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_variable_locate' mangled-name='kp_variable_locate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_variable_locate'>
      <parameter type-id='a473345f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='efed83f9'/>
      <parameter type-id='c75767b9'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_kernel_find' mangled-name='kp_kernel_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_find'>
      <parameter type-id='a473345f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='121ad21e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_kernel_release' mangled-name='kp_kernel_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_release'>
      <parameter type-id='56553000'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_kernel_describe' mangled-name='kp_kernel_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_describe'>
      <parameter type-id='e10072dd'/>
      <return type-id='ead28fac'/>
    </function-decl>
    <function-decl name='kp_kernel_max_block' mangled-name='kp_kernel_max_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_max_block'>
      <parameter type-id='56553000'/>
      <parameter type-id='efed83f9'/>
      <parameter type-id='90421557'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_buffer_create' mangled-name='kp_buffer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_buffer_create'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c75767b9'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_buffer_wrap' mangled-name='kp_buffer_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_buffer_wrap'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c75767b9'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_buffer_release' mangled-name='kp_buffer_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_buffer_release'>
      <parameter type-id='6b34f129'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_buffer_size' mangled-name='kp_buffer_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_buffer_size'>
      <parameter type-id='a96dcc50'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_buffer_address' mangled-name='kp_buffer_address' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_buffer_address'>
      <parameter type-id='a96dcc50'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_queue_create' mangled-name='kp_queue_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_create'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='f3730756'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_release' mangled-name='kp_queue_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_release'>
      <parameter type-id='3b004938'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_queue_launch' mangled-name='kp_queue_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_launch'>
      <parameter type-id='3b004938'/>
      <parameter type-id='56553000'/>
      <parameter type-id='6ac2a6db'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_prepare' mangled-name='kp_queue_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_prepare'>
      <parameter type-id='3b004938'/>
      <parameter type-id='56553000'/>
      <parameter type-id='6ac2a6db'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_write' mangled-name='kp_queue_write' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_write'>
      <parameter type-id='3b004938'/>
      <parameter type-id='6b34f129'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_read' mangled-name='kp_queue_read' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_read'>
      <parameter type-id='3b004938'/>
      <parameter type-id='6b34f129'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_write_variable' mangled-name='kp_queue_write_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_write_variable'>
      <parameter type-id='3b004938'/>
      <parameter type-id='a473345f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_read_variable' mangled-name='kp_queue_read_variable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_read_variable'>
      <parameter type-id='3b004938'/>
      <parameter type-id='a473345f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_copy' mangled-name='kp_queue_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_copy'>
      <parameter type-id='3b004938'/>
      <parameter type-id='6b34f129'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='6b34f129'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_fill' mangled-name='kp_queue_fill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_fill'>
      <parameter type-id='3b004938'/>
      <parameter type-id='6b34f129'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_finish' mangled-name='kp_queue_finish' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_finish'>
      <parameter type-id='3b004938'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_record' mangled-name='kp_queue_record' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_record'>
      <parameter type-id='3b004938'/>
      <parameter type-id='684cc491'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_queue_after' mangled-name='kp_queue_after' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_after'>
      <parameter type-id='3b004938'/>
      <parameter type-id='580d87e1'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_event_wait' mangled-name='kp_event_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_event_wait'>
      <parameter type-id='580d87e1'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_event_elapsed' mangled-name='kp_event_elapsed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_event_elapsed'>
      <parameter type-id='580d87e1'/>
      <parameter type-id='580d87e1'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_event_release' mangled-name='kp_event_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_event_release'>
      <parameter type-id='580d87e1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_library_load' mangled-name='kp_library_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_load'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='13956559'/>
      <parameter type-id='121ad21e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_library_load_module' mangled-name='kp_library_load_module' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_load_module'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2ea21079'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='97aa004d'/>
      <parameter type-id='565b942f'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_library_accepts' mangled-name='kp_library_accepts' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_accepts'>
      <parameter type-id='80f4b756'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_library_keep_tuned' mangled-name='kp_library_keep_tuned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_keep_tuned'>
      <parameter type-id='efed83f9'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='97aa004d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_kernel_has_shape' mangled-name='kp_kernel_has_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_has_shape'>
      <parameter type-id='e10072dd'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_kernel_shape' mangled-name='kp_kernel_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_shape'>
      <parameter type-id='e10072dd'/>
      <parameter type-id='a29e9352'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_library_list' mangled-name='kp_library_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_list'>
      <parameter type-id='692014e0'/>
      <parameter type-id='b26d8071'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_library_describe' mangled-name='kp_library_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_library_describe'>
      <parameter type-id='692014e0'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='cb21c73c'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_type_matrix' mangled-name='kp_type_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_matrix'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_is_matrix' mangled-name='kp_type_is_matrix' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_is_matrix'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_matrix_rows' mangled-name='kp_matrix_rows' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_matrix_rows'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_matrix_columns' mangled-name='kp_matrix_columns' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_matrix_columns'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_matrix_element' mangled-name='kp_matrix_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_matrix_element'>
      <parameter type-id='73fc32f8'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_matrix_use' mangled-name='kp_matrix_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_matrix_use'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_matrix_length' mangled-name='kp_matrix_length' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_matrix_length'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_target_matrix_shape' mangled-name='kp_target_matrix_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_target_matrix_shape'>
      <parameter type-id='2ea21079'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='debb861f'/>
    </function-decl>
    <function-decl name='kp_target_matrix_lanes' mangled-name='kp_target_matrix_lanes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_target_matrix_lanes'>
      <parameter type-id='2ea21079'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_load' mangled-name='kp_build_matrix_load' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_load'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_store' mangled-name='kp_build_matrix_store' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_store'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='b2563b22'/>
    </function-decl>
    <function-decl name='kp_build_matrix_fill' mangled-name='kp_build_matrix_fill' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_fill'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_mul_add' mangled-name='kp_build_matrix_mul_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_mul_add'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_convert' mangled-name='kp_build_matrix_convert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_convert'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='73fc32f8'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_element' mangled-name='kp_build_matrix_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_element'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_from_elements' mangled-name='kp_build_matrix_from_elements' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_from_elements'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_map' mangled-name='kp_build_matrix_map' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_map'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='2e948d01'/>
      <parameter type-id='283d74c1'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_build_matrix_binary' mangled-name='kp_build_matrix_binary' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_build_matrix_binary'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='bb925ef2'/>
      <parameter type-id='22fd463e'/>
      <parameter type-id='22fd463e'/>
      <return type-id='22fd463e'/>
    </function-decl>
    <function-decl name='kp_fragment_type' mangled-name='kp_fragment_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_fragment_type'>
      <parameter type-id='a0848f47'/>
      <parameter type-id='8f92235e'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_step_target' mangled-name='kp_step_target' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_target'>
      <parameter type-id='f64dccd8'/>
      <return type-id='2ea21079'/>
    </function-decl>
    <function-decl name='kp_step_error' mangled-name='kp_step_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_error'>
      <parameter type-id='4740aad1'/>
      <return type-id='06f084db'/>
    </function-decl>
    <function-decl name='kp_step_option' mangled-name='kp_step_option' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_option'>
      <parameter type-id='f64dccd8'/>
      <parameter type-id='80f4b756'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='kp_step_number' mangled-name='kp_step_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_number'>
      <parameter type-id='f64dccd8'/>
      <parameter type-id='80f4b756'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_step_refuse' mangled-name='kp_step_refuse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_refuse'>
      <parameter type-id='4740aad1'/>
      <parameter type-id='a0848f47'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='ed7d41f4'/>
    </function-decl>
    <function-decl name='kp_step_ranges' mangled-name='kp_step_ranges' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_ranges'>
      <parameter type-id='4740aad1'/>
      <parameter type-id='b2563b22'/>
      <return type-id='88916848'/>
    </function-decl>
    <function-decl name='kp_step_uniformity' mangled-name='kp_step_uniformity' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_uniformity'>
      <parameter type-id='4740aad1'/>
      <parameter type-id='b2563b22'/>
      <return type-id='490dc88a'/>
    </function-decl>
    <function-decl name='kp_step_invalidate' mangled-name='kp_step_invalidate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_step_invalidate'>
      <parameter type-id='4740aad1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_range_signed' mangled-name='kp_range_signed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_range_signed'>
      <parameter type-id='88916848'/>
      <parameter type-id='fd742f01'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_range_unsigned' mangled-name='kp_range_unsigned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_range_unsigned'>
      <parameter type-id='88916848'/>
      <parameter type-id='fd742f01'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_known_zeros' mangled-name='kp_known_zeros' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_known_zeros'>
      <parameter type-id='88916848'/>
      <parameter type-id='fd742f01'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_known_ones' mangled-name='kp_known_ones' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_known_ones'>
      <parameter type-id='88916848'/>
      <parameter type-id='fd742f01'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='kp_is_uniform' mangled-name='kp_is_uniform' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_is_uniform'>
      <parameter type-id='490dc88a'/>
      <parameter type-id='fd742f01'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_has_stride' mangled-name='kp_has_stride' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_has_stride'>
      <parameter type-id='490dc88a'/>
      <parameter type-id='fd742f01'/>
      <parameter type-id='cb785ebf'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_pipeline_create' mangled-name='kp_pipeline_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_create'>
      <parameter type-id='c8812820'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='2ea21079'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='c80a421d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_pipeline_free' mangled-name='kp_pipeline_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_free'>
      <parameter type-id='2271bba5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_pipeline_specialize' mangled-name='kp_pipeline_specialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_specialize'>
      <parameter type-id='2271bba5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_pipeline_select' mangled-name='kp_pipeline_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_select'>
      <parameter type-id='2271bba5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_pipeline_set_raising' mangled-name='kp_pipeline_set_raising' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_set_raising'>
      <parameter type-id='2271bba5'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_pipeline_print' mangled-name='kp_pipeline_print' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_print'>
      <parameter type-id='1715cc7c'/>
      <parameter type-id='fcb279aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_pipeline_stage' mangled-name='kp_pipeline_stage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_stage'>
      <parameter type-id='1715cc7c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='5675c4b7'/>
    </function-decl>
    <function-decl name='kp_pipeline_run' mangled-name='kp_pipeline_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_pipeline_run'>
      <parameter type-id='1715cc7c'/>
      <parameter type-id='36f7774a'/>
      <parameter type-id='1c6c1e6e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_source_recall' mangled-name='kp_source_recall' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_source_recall'>
      <parameter type-id='7914b35d'/>
      <parameter type-id='21fefac7'/>
      <parameter type-id='fcb279aa'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_source_remember' mangled-name='kp_source_remember' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_source_remember'>
      <parameter type-id='7914b35d'/>
      <parameter type-id='21fefac7'/>
      <parameter type-id='21fefac7'/>
      <parameter type-id='21fefac7'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_store_find' mangled-name='kp_store_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_store_find'>
      <parameter type-id='0b0a3ae2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='fcb279aa'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_store_keep' mangled-name='kp_store_keep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_store_keep'>
      <parameter type-id='0b0a3ae2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_plugin_entry' mangled-name='kp_plugin_entry' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_plugin_entry'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='1fc7e51b'/>
    </function-decl>
    <function-decl name='kp_queue_explain' mangled-name='kp_queue_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_queue_explain'>
      <parameter type-id='3b004938'/>
      <parameter type-id='56553000'/>
      <parameter type-id='6ac2a6db'/>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_kernel_to_stablehlo' mangled-name='kp_kernel_to_stablehlo' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_kernel_to_stablehlo'>
      <parameter type-id='56553000'/>
      <parameter type-id='6ac2a6db'/>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_allocate' mangled-name='kp_allocate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_allocate'>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='kp_format' mangled-name='kp_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_format'>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='kp_free' mangled-name='kp_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_free'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_arena_create' mangled-name='kp_arena_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_arena_create'>
      <return type-id='692014e0'/>
    </function-decl>
    <function-decl name='kp_arena_allocate' mangled-name='kp_arena_allocate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_arena_allocate'>
      <parameter type-id='692014e0'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='kp_arena_copy' mangled-name='kp_arena_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_arena_copy'>
      <parameter type-id='692014e0'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='kp_arena_free' mangled-name='kp_arena_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_arena_free'>
      <parameter type-id='692014e0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_array_count' mangled-name='kp_array_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_array_count'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='kp_array_extend' mangled-name='kp_array_extend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_array_extend'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='kp_array_truncate' mangled-name='kp_array_truncate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_array_truncate'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_array_free' mangled-name='kp_array_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_array_free'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_map_create' mangled-name='kp_map_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_create'>
      <return type-id='416c4e7b'/>
    </function-decl>
    <function-decl name='kp_map_find' mangled-name='kp_map_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_find'>
      <parameter type-id='61623234'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='kp_map_insert' mangled-name='kp_map_insert' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_insert'>
      <parameter type-id='416c4e7b'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_map_get' mangled-name='kp_map_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_get'>
      <parameter type-id='61623234'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='kp_map_set' mangled-name='kp_map_set' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_set'>
      <parameter type-id='416c4e7b'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_map_free' mangled-name='kp_map_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_map_free'>
      <parameter type-id='416c4e7b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_create' mangled-name='kp_text_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_create'>
      <return type-id='fcb279aa'/>
    </function-decl>
    <function-decl name='kp_text_append' mangled-name='kp_text_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_append'>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_add' mangled-name='kp_text_add' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_add'>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_format' mangled-name='kp_text_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_format'>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_format_list' mangled-name='kp_text_format_list' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_format_list'>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b7f2d5e6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_data' mangled-name='kp_text_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_data'>
      <parameter type-id='21fefac7'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='kp_text_size' mangled-name='kp_text_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_size'>
      <parameter type-id='21fefac7'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='kp_text_truncate' mangled-name='kp_text_truncate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_truncate'>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_text_free' mangled-name='kp_text_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_text_free'>
      <parameter type-id='fcb279aa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_data_file' mangled-name='kp_data_file' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_data_file'>
      <parameter type-id='80f4b756'/>
      <return type-id='26a90f95'/>
    </function-decl>
    <function-decl name='kp_run_tool' mangled-name='kp_run_tool' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_run_tool'>
      <parameter type-id='13956559'/>
      <parameter type-id='13956559'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8540230d'/>
      <parameter type-id='4aafb922'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_fail' mangled-name='kp_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_fail'>
      <parameter type-id='06f084db'/>
      <parameter type-id='77fade72'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_fail_at' mangled-name='kp_fail_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_fail_at'>
      <parameter type-id='06f084db'/>
      <parameter type-id='77fade72'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_error_pass_on' mangled-name='kp_error_pass_on' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_pass_on'>
      <parameter type-id='635e9cb3'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-decl>
    <function-decl name='kp_error_add_note' mangled-name='kp_error_add_note' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_add_note'>
      <parameter type-id='06f084db'/>
      <parameter type-id='80f4b756'/>
      <parameter is-variadic='yes'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_error_quote' mangled-name='kp_error_quote' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_error_quote'>
      <parameter type-id='06f084db'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='kp_type_tensor' mangled-name='kp_type_tensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_tensor'>
      <parameter type-id='36f7774a'/>
      <parameter type-id='73fc32f8'/>
      <parameter type-id='c894953d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='505bed1a'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_type_is_tensor' mangled-name='kp_type_is_tensor' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_type_is_tensor'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_tensor_element' mangled-name='kp_tensor_element' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_tensor_element'>
      <parameter type-id='73fc32f8'/>
      <return type-id='73fc32f8'/>
    </function-decl>
    <function-decl name='kp_tensor_is_unsigned' mangled-name='kp_tensor_is_unsigned' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_tensor_is_unsigned'>
      <parameter type-id='73fc32f8'/>
      <return type-id='c894953d'/>
    </function-decl>
    <function-decl name='kp_tensor_rank' mangled-name='kp_tensor_rank' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_tensor_rank'>
      <parameter type-id='73fc32f8'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='kp_tensor_shape' mangled-name='kp_tensor_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_tensor_shape'>
      <parameter type-id='73fc32f8'/>
      <return type-id='505bed1a'/>
    </function-decl>
    <function-decl name='kp_tensor_count' mangled-name='kp_tensor_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='kp_tensor_count'>
      <parameter type-id='73fc32f8'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-type size-in-bits='64' id='3263eb49'>
      <parameter type-id='b2563b22'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='68a433a9'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='692014e0'/>
      <parameter type-id='bc1fb2a9'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='8fee7ea4'>
      <parameter type-id='071bda18'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='12fc65a6'>
      <parameter type-id='7914b35d'/>
      <parameter type-id='36f7774a'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='a3eff37a'>
      <parameter type-id='2ea21079'/>
      <parameter type-id='b2563b22'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='fcb279aa'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='7cb3e914'>
      <parameter type-id='8bb3c391'/>
      <parameter type-id='dea916d4'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='df37018e'>
      <parameter type-id='8725ece1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='bca68a18'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='23e6f118'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='b52a422d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='522a4239'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='b112f951'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='4958eda5'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='ac493039'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c5d290ce'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='bfc8b94d'>
      <parameter type-id='442d4d24'/>
      <parameter type-id='442d4d24'/>
      <parameter type-id='cb785ebf'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='8fc34bb6'>
      <parameter type-id='442d4d24'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='6b735ef8'>
      <parameter type-id='8e960515'/>
      <parameter type-id='071bda18'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='23156fe0'>
      <parameter type-id='8e960515'/>
      <parameter type-id='442d4d24'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='01bcfc39'>
      <parameter type-id='8e960515'/>
      <parameter type-id='0183b6cd'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='0183b6cd'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='c3d9a0f7'>
      <parameter type-id='8e960515'/>
      <parameter type-id='0183b6cd'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='1e998f59'>
      <parameter type-id='8e960515'/>
      <parameter type-id='0183b6cd'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='0f558c8e'>
      <parameter type-id='8e960515'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='61504d0a'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='3eaf9a00'>
      <parameter type-id='4740aad1'/>
      <parameter type-id='36f7774a'/>
      <return type-id='ed7d41f4'/>
    </function-type>
    <function-type size-in-bits='64' id='47b5ea1c'>
      <parameter type-id='4740aad1'/>
      <parameter type-id='b2563b22'/>
      <return type-id='ed7d41f4'/>
    </function-type>
    <function-type size-in-bits='64' id='b1fe005a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c5d290ce'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='b142171a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='5d6479ae'/>
      <parameter type-id='06f084db'/>
      <return type-id='77fade72'/>
    </function-type>
    <function-type size-in-bits='64' id='3750c81e'>
      <parameter type-id='5b5e5d18'/>
      <parameter type-id='2e948d01'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='22fd463e'/>
    </function-type>
    <function-type size-in-bits='64' id='a11f1a3c'>
      <parameter type-id='611f4ea5'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='987d78ba'>
      <parameter type-id='8725ece1'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='5c77d843'>
      <parameter type-id='9423fca2'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='6a91adf9'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='0183b6cd'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d3be2e04'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='987c6490'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7a6cd470'>
      <parameter type-id='9423fca2'/>
      <parameter type-id='0b0a3ae2'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7e6e25e5'>
      <parameter type-id='442d4d24'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='ffbe3609'>
      <parameter type-id='987c6490'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='22995a7a'>
      <parameter type-id='8e960515'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d4222ff7'>
      <parameter type-id='fcb279aa' name='text'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e69c1394'>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b82c546b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='1b98ec79'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='ee925e3e'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
