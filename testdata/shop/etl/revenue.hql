SELECT status, sum(amount) FROM ${db}.orders WHERE day = '{{ ds }}' GROUP BY status;
