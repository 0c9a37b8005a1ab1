-- The TPC-DS tables as text, with the row counts of scale factor 1000 and approximate row widths.
-- They have no data, and no column statistics.

-- case store_sales
CREATE EXTERNAL TABLE store_sales (
  ss_sold_date_sk bigint, ss_sold_time_sk bigint, ss_item_sk bigint, ss_customer_sk bigint,
  ss_cdemo_sk bigint, ss_hdemo_sk bigint, ss_addr_sk bigint, ss_store_sk bigint, ss_promo_sk bigint,
  ss_ticket_number bigint, ss_quantity int, ss_wholesale_cost decimal(7,2), ss_list_price decimal(7,2),
  ss_sales_price decimal(7,2), ss_ext_discount_amt decimal(7,2), ss_ext_sales_price decimal(7,2),
  ss_ext_wholesale_cost decimal(7,2), ss_ext_list_price decimal(7,2), ss_ext_tax decimal(7,2),
  ss_coupon_amt decimal(7,2), ss_net_paid decimal(7,2), ss_net_paid_inc_tax decimal(7,2),
  ss_net_profit decimal(7,2));
-- oracle: pretend store_sales rows=2879987999 bytes=403198319860

-- case store_returns
CREATE EXTERNAL TABLE store_returns (
  sr_returned_date_sk bigint, sr_return_time_sk bigint, sr_item_sk bigint, sr_customer_sk bigint,
  sr_cdemo_sk bigint, sr_hdemo_sk bigint, sr_addr_sk bigint, sr_store_sk bigint, sr_reason_sk bigint,
  sr_ticket_number bigint, sr_return_quantity int, sr_return_amt decimal(7,2), sr_return_tax decimal(7,2),
  sr_return_amt_inc_tax decimal(7,2), sr_fee decimal(7,2), sr_return_ship_cost decimal(7,2),
  sr_refunded_cash decimal(7,2), sr_reversed_charge decimal(7,2), sr_store_credit decimal(7,2),
  sr_net_loss decimal(7,2));
-- oracle: pretend store_returns rows=287999764 bytes=34559971680

-- case catalog_sales
CREATE EXTERNAL TABLE catalog_sales (
  cs_sold_date_sk bigint, cs_sold_time_sk bigint, cs_ship_date_sk bigint, cs_bill_customer_sk bigint,
  cs_bill_cdemo_sk bigint, cs_bill_hdemo_sk bigint, cs_bill_addr_sk bigint, cs_ship_customer_sk bigint,
  cs_ship_cdemo_sk bigint, cs_ship_hdemo_sk bigint, cs_ship_addr_sk bigint, cs_call_center_sk bigint,
  cs_catalog_page_sk bigint, cs_ship_mode_sk bigint, cs_warehouse_sk bigint, cs_item_sk bigint,
  cs_promo_sk bigint, cs_order_number bigint, cs_quantity int, cs_wholesale_cost decimal(7,2),
  cs_list_price decimal(7,2), cs_sales_price decimal(7,2), cs_ext_discount_amt decimal(7,2),
  cs_ext_sales_price decimal(7,2), cs_ext_wholesale_cost decimal(7,2), cs_ext_list_price decimal(7,2),
  cs_ext_tax decimal(7,2), cs_coupon_amt decimal(7,2), cs_ext_ship_cost decimal(7,2),
  cs_net_paid decimal(7,2), cs_net_paid_inc_tax decimal(7,2), cs_net_paid_inc_ship decimal(7,2),
  cs_net_paid_inc_ship_tax decimal(7,2), cs_net_profit decimal(7,2));
-- oracle: pretend catalog_sales rows=1439980416 bytes=309595789440

-- case catalog_returns
CREATE EXTERNAL TABLE catalog_returns (
  cr_returned_date_sk bigint, cr_returned_time_sk bigint, cr_item_sk bigint, cr_refunded_customer_sk bigint,
  cr_refunded_cdemo_sk bigint, cr_refunded_hdemo_sk bigint, cr_refunded_addr_sk bigint,
  cr_returning_customer_sk bigint, cr_returning_cdemo_sk bigint, cr_returning_hdemo_sk bigint,
  cr_returning_addr_sk bigint, cr_call_center_sk bigint, cr_catalog_page_sk bigint, cr_ship_mode_sk bigint,
  cr_warehouse_sk bigint, cr_reason_sk bigint, cr_order_number bigint, cr_return_quantity int,
  cr_return_amount decimal(7,2), cr_return_tax decimal(7,2), cr_return_amt_inc_tax decimal(7,2),
  cr_fee decimal(7,2), cr_return_ship_cost decimal(7,2), cr_refunded_cash decimal(7,2),
  cr_reversed_charge decimal(7,2), cr_store_credit decimal(7,2), cr_net_loss decimal(7,2));
-- oracle: pretend catalog_returns rows=143996756 bytes=23039480960

-- case web_sales
CREATE EXTERNAL TABLE web_sales (
  ws_sold_date_sk bigint, ws_sold_time_sk bigint, ws_ship_date_sk bigint, ws_item_sk bigint,
  ws_bill_customer_sk bigint, ws_bill_cdemo_sk bigint, ws_bill_hdemo_sk bigint, ws_bill_addr_sk bigint,
  ws_ship_customer_sk bigint, ws_ship_cdemo_sk bigint, ws_ship_hdemo_sk bigint, ws_ship_addr_sk bigint,
  ws_web_page_sk bigint, ws_web_site_sk bigint, ws_ship_mode_sk bigint, ws_warehouse_sk bigint,
  ws_promo_sk bigint, ws_order_number bigint, ws_quantity int, ws_wholesale_cost decimal(7,2),
  ws_list_price decimal(7,2), ws_sales_price decimal(7,2), ws_ext_discount_amt decimal(7,2),
  ws_ext_sales_price decimal(7,2), ws_ext_wholesale_cost decimal(7,2), ws_ext_list_price decimal(7,2),
  ws_ext_tax decimal(7,2), ws_coupon_amt decimal(7,2), ws_ext_ship_cost decimal(7,2),
  ws_net_paid decimal(7,2), ws_net_paid_inc_tax decimal(7,2), ws_net_paid_inc_ship decimal(7,2),
  ws_net_paid_inc_ship_tax decimal(7,2), ws_net_profit decimal(7,2));
-- oracle: pretend web_sales rows=720000376 bytes=154800080840

-- case web_returns
CREATE EXTERNAL TABLE web_returns (
  wr_returned_date_sk bigint, wr_returned_time_sk bigint, wr_item_sk bigint, wr_refunded_customer_sk bigint,
  wr_refunded_cdemo_sk bigint, wr_refunded_hdemo_sk bigint, wr_refunded_addr_sk bigint,
  wr_returning_customer_sk bigint, wr_returning_cdemo_sk bigint, wr_returning_hdemo_sk bigint,
  wr_returning_addr_sk bigint, wr_web_page_sk bigint, wr_reason_sk bigint, wr_order_number bigint,
  wr_return_quantity int, wr_return_amt decimal(7,2), wr_return_tax decimal(7,2),
  wr_return_amt_inc_tax decimal(7,2), wr_fee decimal(7,2), wr_return_ship_cost decimal(7,2),
  wr_refunded_cash decimal(7,2), wr_reversed_charge decimal(7,2), wr_account_credit decimal(7,2),
  wr_net_loss decimal(7,2));
-- oracle: pretend web_returns rows=71997522 bytes=10799628300

-- case inventory
CREATE EXTERNAL TABLE inventory (
  inv_date_sk bigint, inv_item_sk bigint, inv_warehouse_sk bigint, inv_quantity_on_hand int);
-- oracle: pretend inventory rows=783000000 bytes=17226000000

-- case store
CREATE EXTERNAL TABLE store (
  s_store_sk bigint, s_store_id string, s_rec_start_date date, s_rec_end_date date, s_closed_date_sk bigint,
  s_store_name string, s_number_employees int, s_floor_space int, s_hours string, s_manager string,
  s_market_id int, s_geography_class string, s_market_desc string, s_market_manager string, s_division_id int,
  s_division_name string, s_company_id int, s_company_name string, s_street_number string,
  s_street_name string, s_street_type string, s_suite_number string, s_city string, s_county string,
  s_state string, s_zip string, s_country string, s_gmt_offset decimal(5,2), s_tax_percentage decimal(5,2));
-- oracle: pretend store rows=1002 bytes=265530

-- case call_center
CREATE EXTERNAL TABLE call_center (
  cc_call_center_sk bigint, cc_call_center_id string, cc_rec_start_date date, cc_rec_end_date date,
  cc_closed_date_sk bigint, cc_open_date_sk bigint, cc_name string, cc_class string, cc_employees int,
  cc_sq_ft int, cc_hours string, cc_manager string, cc_mkt_id int, cc_mkt_class string, cc_mkt_desc string,
  cc_market_manager string, cc_division int, cc_division_name string, cc_company int, cc_company_name string,
  cc_street_number string, cc_street_name string, cc_street_type string, cc_suite_number string,
  cc_city string, cc_county string, cc_state string, cc_zip string, cc_country string,
  cc_gmt_offset decimal(5,2), cc_tax_percentage decimal(5,2));
-- oracle: pretend call_center rows=42 bytes=12810

-- case catalog_page
CREATE EXTERNAL TABLE catalog_page (
  cp_catalog_page_sk bigint, cp_catalog_page_id string, cp_start_date_sk bigint, cp_end_date_sk bigint,
  cp_department string, cp_catalog_number int, cp_catalog_page_number int, cp_description string,
  cp_type string);
-- oracle: pretend catalog_page rows=30000 bytes=4200000

-- case web_site
CREATE EXTERNAL TABLE web_site (
  web_site_sk bigint, web_site_id string, web_rec_start_date date, web_rec_end_date date, web_name string,
  web_open_date_sk bigint, web_close_date_sk bigint, web_class string, web_manager string, web_mkt_id int,
  web_mkt_class string, web_mkt_desc string, web_market_manager string, web_company_id int,
  web_company_name string, web_street_number string, web_street_name string, web_street_type string,
  web_suite_number string, web_city string, web_county string, web_state string, web_zip string,
  web_country string, web_gmt_offset decimal(5,2), web_tax_percentage decimal(5,2));
-- oracle: pretend web_site rows=54 bytes=15660

-- case web_page
CREATE EXTERNAL TABLE web_page (
  wp_web_page_sk bigint, wp_web_page_id string, wp_rec_start_date date, wp_rec_end_date date,
  wp_creation_date_sk bigint, wp_access_date_sk bigint, wp_autogen_flag string, wp_customer_sk bigint,
  wp_url string, wp_type string, wp_char_count int, wp_link_count int, wp_image_count int,
  wp_max_ad_count int);
-- oracle: pretend web_page rows=3000 bytes=294000

-- case warehouse
CREATE EXTERNAL TABLE warehouse (
  w_warehouse_sk bigint, w_warehouse_id string, w_warehouse_name string, w_warehouse_sq_ft int,
  w_street_number string, w_street_name string, w_street_type string, w_suite_number string, w_city string,
  w_county string, w_state string, w_zip string, w_country string, w_gmt_offset decimal(5,2));
-- oracle: pretend warehouse rows=20 bytes=2340

-- case customer
CREATE EXTERNAL TABLE customer (
  c_customer_sk bigint, c_customer_id string, c_current_cdemo_sk bigint, c_current_hdemo_sk bigint,
  c_current_addr_sk bigint, c_first_shipto_date_sk bigint, c_first_sales_date_sk bigint, c_salutation string,
  c_first_name string, c_last_name string, c_preferred_cust_flag string, c_birth_day int, c_birth_month int,
  c_birth_year int, c_birth_country string, c_login string, c_email_address string,
  c_last_review_date_sk bigint);
-- oracle: pretend customer rows=12000000 bytes=1620000000

-- case customer_address
CREATE EXTERNAL TABLE customer_address (
  ca_address_sk bigint, ca_address_id string, ca_street_number string, ca_street_name string,
  ca_street_type string, ca_suite_number string, ca_city string, ca_county string, ca_state string,
  ca_zip string, ca_country string, ca_gmt_offset decimal(5,2), ca_location_type string);
-- oracle: pretend customer_address rows=6000000 bytes=672000000

-- case customer_demographics
CREATE EXTERNAL TABLE customer_demographics (
  cd_demo_sk bigint, cd_gender string, cd_marital_status string, cd_education_status string,
  cd_purchase_estimate int, cd_credit_rating string, cd_dep_count int, cd_dep_employed_count int,
  cd_dep_college_count int);
-- oracle: pretend customer_demographics rows=1920800 bytes=80673600

-- case date_dim
CREATE EXTERNAL TABLE date_dim (
  d_date_sk bigint, d_date_id string, d_date date, d_month_seq int, d_week_seq int, d_quarter_seq int,
  d_year int, d_dow int, d_moy int, d_dom int, d_qoy int, d_fy_year int, d_fy_quarter_seq int,
  d_fy_week_seq int, d_day_name string, d_quarter_name string, d_holiday string, d_weekend string,
  d_following_holiday string, d_first_dom int, d_last_dom int, d_same_day_ly int, d_same_day_lq int,
  d_current_day string, d_current_week string, d_current_month string, d_current_quarter string,
  d_current_year string);
-- oracle: pretend date_dim rows=73049 bytes=10299909

-- case household_demographics
CREATE EXTERNAL TABLE household_demographics (
  hd_demo_sk bigint, hd_income_band_sk bigint, hd_buy_potential string, hd_dep_count int,
  hd_vehicle_count int);
-- oracle: pretend household_demographics rows=7200 bytes=151200

-- case item
CREATE EXTERNAL TABLE item (
  i_item_sk bigint, i_item_id string, i_rec_start_date date, i_rec_end_date date, i_item_desc string,
  i_current_price decimal(7,2), i_wholesale_cost decimal(7,2), i_brand_id int, i_brand string, i_class_id int,
  i_class string, i_category_id int, i_category string, i_manufact_id int, i_manufact string, i_size string,
  i_formulation string, i_color string, i_units string, i_container string, i_manager_id int,
  i_product_name string);
-- oracle: pretend item rows=300000 bytes=85500000

-- case income_band
CREATE EXTERNAL TABLE income_band (
  ib_income_band_sk bigint, ib_lower_bound int, ib_upper_bound int);
-- oracle: pretend income_band rows=20 bytes=320

-- case promotion
CREATE EXTERNAL TABLE promotion (
  p_promo_sk bigint, p_promo_id string, p_start_date_sk bigint, p_end_date_sk bigint, p_item_sk bigint,
  p_cost decimal(15,2), p_response_target int, p_promo_name string, p_channel_dmail string,
  p_channel_email string, p_channel_catalog string, p_channel_tv string, p_channel_radio string,
  p_channel_press string, p_channel_event string, p_channel_demo string, p_channel_details string,
  p_purpose string, p_discount_active string);
-- oracle: pretend promotion rows=1500 bytes=187500

-- case reason
CREATE EXTERNAL TABLE reason (
  r_reason_sk bigint, r_reason_id string, r_reason_desc string);
-- oracle: pretend reason rows=65 bytes=2340

-- case ship_mode
CREATE EXTERNAL TABLE ship_mode (
  sm_ship_mode_sk bigint, sm_ship_mode_id string, sm_type string, sm_code string, sm_carrier string,
  sm_contract string);
-- oracle: pretend ship_mode rows=20 bytes=1120

-- case time_dim
CREATE EXTERNAL TABLE time_dim (
  t_time_sk bigint, t_time_id string, t_time int, t_hour int, t_minute int, t_second int, t_am_pm string,
  t_shift string, t_sub_shift string, t_meal_time string);
-- oracle: pretend time_dim rows=86400 bytes=5097600
